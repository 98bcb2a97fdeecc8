"""How fast the page's API answers, over loopback HTTP, from a real `ontostore serve`.

python benchmarks/web_latency.py goodbooks.csv.gz     # builds a temporary store first
python benchmarks/web_latency.py --store DIR          # reads a store that is built already
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import quote, urlsplit

import psutil

import ontostore
from ontostore.server import LocalServer

CONCEPTS = 150
TARGET_MS = 100


def measure(folder: Path) -> bool:
    with ontostore.open(folder) as store:
        concepts = store.ontology().concepts
    # Half are the most used, whose pages cost most. None is asked for twice.
    ranked = sorted(concepts, key=lambda concept: (not concept.synthetic, -concept.count))
    rest = ranked[CONCEPTS // 2 :]
    chosen = ranked[: CONCEPTS // 2] + random.Random(0).sample(rest, min(len(rest), CONCEPTS // 2))
    command = [sys.executable, "-c", "from ontostore.cli import main; main()", "serve", "--no-open"]
    started = perf_counter()
    with subprocess.Popen([*command, "--port", "0", "--store", folder], stdout=subprocess.PIPE) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().decode().strip()).netloc)
            print(f"{len(concepts):,} concepts; ready after {perf_counter() - started:.1f} s")
            times = defaultdict(list)

            def get(view: str, path: str) -> None:
                begun = perf_counter()
                connection.request("GET", "/api" + path)
                reply = connection.getresponse()
                data = json.load(reply)
                times[view].append(1000 * (perf_counter() - begun))
                if reply.status != 200:
                    sys.exit(f"{path}: {data}")

            for concept in chosen:
                for letters in (1, 3, 6):
                    get("search", f"/search?limit=8&q={quote(concept.label[:letters])}")
                get("concept", f"/concepts/{quote(concept.id)}")
                get("items", f"/items?tag={quote(concept.id)}")
                get("tree level", f"/tree?parent={quote(concept.id)}")
            print(f"server memory: {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB")
        finally:
            server.terminate()
    slow = {view: quantiles(each, n=20)[-1] for view, each in times.items()}
    print("view        requests  median ms  95th ms  slowest ms")
    for view, each in times.items():
        print(f"{view:<11} {len(each):>8} {median(each):>10.1f} {slow[view]:>8.1f} {max(each):>11.1f}")
    return max(slow.values()) <= TARGET_MS


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path)
    source.add_argument("--store", type=Path)
    arguments = parser.parse_args()
    if arguments.store:
        return measure(arguments.store)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with ontostore.open(scratch) as store:
                store.build(arguments.file)
            return measure(Path(scratch))
        finally:
            LocalServer(Path(scratch)).stop()


if __name__ == "__main__":
    sys.exit(0 if main() else f"A view took over {TARGET_MS} ms at the 95th percentile.")
