"""Time `ontostore build`, with the server running and the encoder downloaded.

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
