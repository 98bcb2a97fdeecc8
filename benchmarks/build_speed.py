"""Time a whole build, and an extraction after 1% of new rows, with the server running and the encoder downloaded.

python -m benchmarks.build_speed [SITE...]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import pandas as pd
import psutil

from benchmarks.method_trials import ROOT, skip_without_data
from benchmarks.timing import ENVIRONMENT, print_table, running
from training.sites import site_file

NEW_SHARE = 0.01


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor: float  # the server's included
    megabytes: float  # Python's peak

    def __str__(self) -> str:
        return f"{self.seconds:.1f} ({self.processor:.1f})"


@contextmanager
def new_store() -> Iterator[tuple[Path, Callable[..., Cost]]]:
    """A folder, and what runs a command on the store in it."""
    with tempfile.TemporaryDirectory() as scratch, running(Path(scratch) / "store") as local:
        server = psutil.Process(local.status().pid)

        def run(*words: object) -> Cost:
            command = [sys.executable, "-m", "ontostore", *map(str, words), "--store", f"{scratch}/store"]
            started, before = perf_counter(), sum(server.cpu_times()[:2])
            with (Path(scratch) / "log").open("w+") as log:
                process = subprocess.Popen(command, env=ENVIRONMENT, stdout=log, stderr=log)
                _, status, usage = os.wait4(process.pid, 0)
            assert status == 0, (Path(scratch) / "log").read_text()
            processor = usage.ru_utime + usage.ru_stime + sum(server.cpu_times()[:2]) - before
            return Cost(perf_counter() - started, processor, usage.ru_maxrss / 1024)

        # A running server has planned its queries before.
        run("build", ROOT / "examples" / "kitchen.csv")
        yield Path(scratch), run


def whole_build(site: str) -> list[str]:
    with new_store() as (_, run):
        build = run("build", site_file(site), "--yes")
    return [site, str(build), f"{build.megabytes:,.0f} MB"]


def after_new_rows(site: str) -> list[str]:
    rows = pd.read_csv(site_file(site), dtype=str, keep_default_na=False)
    new = rows.sample(frac=NEW_SHARE, random_state=0)
    with new_store() as (folder, run):
        rows.drop(new.index).to_csv(folder / "old.csv", index=False)
        new.to_csv(folder / "new.csv", index=False)
        load, first = run("load", folder / "old.csv", "--yes"), run("extract")
        append, again = run("load", folder / "new.csv", "--append"), run("extract")
    ratio = f"{first.seconds / again.seconds:.1f} ({first.processor / again.processor:.1f})"
    return [site, *map(str, (load, first, append, again)), ratio]


def main(sites: list[str]) -> None:
    skip_without_data()
    print("Seconds by the clock, and in brackets of processor time, the server's included.\n")
    header = [
        "Site",
        "`load` 99%",
        "First `extract`",
        "`load --append` 1%",
        "`extract` again",
        "Times faster",
    ]
    print_table(header, map(after_new_rows, sites))
    print()
    print_table(["Site", "`build`", "Python's memory"], map(whole_build, sites))


if __name__ == "__main__":
    main(sys.argv[1:] or ["cooking", "goodbooks"])
