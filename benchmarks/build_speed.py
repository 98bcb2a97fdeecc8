"""Time `ontostore build` and the everyday commands, with the server running and the encoder downloaded.

python -m benchmarks.build_speed [SITE...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.method_trials import ROOT, skip_without_data
from ontostore.server import LocalServer
from training.sites import site_file

BARE_DRIVER = """
import sys, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", open(sys.argv[2]).read().strip())) as driver:
    driver.execute_query("RETURN 1")
"""


def timed(*arguments: object) -> tuple[float, float]:
    """The seconds and peak megabytes of a Python process."""
    started = perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return perf_counter() - started, usage.ru_maxrss / 1024


def measure(site: str, store: Path) -> None:
    def run(*arguments: object) -> tuple[float, float]:
        return timed("-m", "ontostore", *arguments, "--store", store)

    # A running server has planned its queries before.
    run("build", ROOT / "examples" / "kitchen.csv")
    seconds, megabytes = run("build", site_file(site), "--yes")
    print(
        f"{site}: build {seconds:.1f} s in {megabytes:.0f} MB; extract again {run('extract')[0]:.1f} s",
        flush=True,
    )
    status = LocalServer(store).status()
    bare = min(timed("-c", BARE_DRIVER, status.uri, status.password_file)[0] for _ in range(3))
    commands = [
        ("load", "--help"),
        ("tree",),
        ("explain", "apple", "food"),
        ("items", "food"),
        ("query", "RETURN 1"),
        ("export",),
    ]
    times = ", ".join(
        f"{' '.join(command)} {min(run(*command)[0] for _ in range(2)):.2f}" for command in commands
    )
    print(f"  seconds: the bare driver {bare:.2f}, {times}", flush=True)


def main(sites: list[str]) -> None:
    skip_without_data()
    for site in sites:
        with tempfile.TemporaryDirectory() as store:
            try:
                measure(site, Path(store))
            finally:
                LocalServer(Path(store)).stop()


if __name__ == "__main__":
    main(sys.argv[1:] or ["cooking", "goodbooks"])
