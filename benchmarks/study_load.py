"""Fifty participants do the whole study at once, with no pauses, on loopback. Is every confirmation stored once?

    python benchmarks/study_load.py

Every third request is sent twice, as after a lost reply.
"""

import json
import secrets
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlsplit

import ontostore

PARTICIPANTS = 50
ACTIONS_A_RESOURCE = 3
RESOURCES = Path(__file__).parent.parent / "examples" / "london.csv"


def take_part(address: str, start: threading.Barrier) -> tuple[list[str], list[float]]:
    """The first tag of each confirmed submission, and each request's milliseconds."""
    connection, headers = HTTPConnection(address), {"Content-Type": "application/json"}
    confirmed, times = [], []

    def post(path: str, **body: object) -> dict:
        for _ in range(2 if len(times) % 4 == 0 else 1):
            begun = perf_counter()
            connection.request("POST", f"/api/{path}", json.dumps(body).encode(), headers)
            reply = connection.getresponse()
            screen = json.load(reply)
            times.append(1000 * (perf_counter() - begun))
            if reply.status != 200:
                raise RuntimeError(f"{path}: {screen}")
        if cookie := reply.getheader("Set-Cookie"):
            headers["Cookie"] = cookie.partition(";")[0]
        return screen

    start.wait()
    screen = post("join", key=secrets.token_hex(16))
    while screen["kind"] != "end":
        for _ in range(ACTIONS_A_RESOURCE if screen["kind"] == "resource" else 0):
            key = secrets.token_hex(16)
            post("submit", key=key, step=screen["step"], seconds=1, specific=key, general="sight", text=key)
            confirmed.append(key)
        screen = post("next", step=screen["step"], answers=[3] * 10)
    return confirmed, times


def main(folder: str) -> bool:
    command = [sys.executable, "-c", "from ontostore.cli import main; main()", "study", RESOURCES]
    with subprocess.Popen([*command, "--port", "0", "--store", folder], stdout=subprocess.PIPE) as server:
        try:
            address, start = (
                urlsplit(server.stdout.readline().decode().strip()).netloc,
                threading.Barrier(PARTICIPANTS),
            )
            with ThreadPoolExecutor(PARTICIPANTS) as pool:
                results = list(pool.map(lambda _: take_part(address, start), range(PARTICIPANTS)))
        finally:
            server.kill()  # It gets no chance to save anything on the way out.
    records = ontostore.open(folder).study()
    confirmed = Counter(tag for tags, _ in results for tag in tags)
    stored = Counter(action.tags[0] for action in records.actions())
    times = [time for _, each in results for time in each]
    first = Counter(survey.mode for survey in records.surveys() if survey.block == 1)
    print(
        f"joined and finished: {records.progress()}; first mode: {dict(first)}; forms: {len(records.surveys())}"
    )
    print(
        f"confirmed {confirmed.total()}, lost {(confirmed - stored).total()}, extra {(stored - confirmed).total()}"
    )
    print(
        f"{len(times)} requests: median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"
    )
    return (
        confirmed == stored
        and records.progress() == (PARTICIPANTS,) * 2
        and len(records.surveys()) == 2 * PARTICIPANTS
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(scratch) else "The records differ from what was confirmed.")
