"""CPU time and peak memory of each reader at 100,000 and a million assignments.

Run from the repository's root: python -m benchmarks.reader_speed [SHAPE...]
"""

import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path

from ontostore.readers import ReadOptions, read

SIZES = (100_000, 1_000_000)
TAGS_AN_ITEM = 5


def write(shape: str, assignments: int, path: Path) -> None:
    from tests.readers.writers import WRITERS

    vocabulary = [f"tag-{number}" for number in range(20_000)]
    zipf = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    draw = random.Random(0).choices
    items = range(assignments // TAGS_AN_ITEM)
    path.write_bytes(
        WRITERS[shape]({str(i): draw(vocabulary, cum_weights=zipf, k=TAGS_AN_ITEM) for i in items})
    )


def measure(warm_up: Path, path: Path, assignments: int) -> tuple[float, float]:
    """CPU seconds after imports, and the process's peak megabytes."""
    for source in (warm_up, path):
        with tempfile.TemporaryDirectory() as folder:
            start = time.process_time()
            reading = read([source], ReadOptions(), Path(folder))
            seconds = time.process_time() - start
    assert reading.assignments == assignments
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    from tests.readers.writers import WRITERS

    print("| Shape | 100,000 (s) | Million (s) | File (MB) | Time a byte, CSV = 1 | Peak memory (MB) |")
    print("|---|--:|--:|--:|--:|--:|")
    # A fresh process for each step, so that peak memory is that step's own.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        warm_up, path = Path(folder, "warm-up"), Path(folder, "tags")
        csv_rate = 0.0
        for shape in dict.fromkeys(["csv", *(sys.argv[1:] or WRITERS)]):
            write(shape, 100, warm_up)
            results = []
            for size in SIZES:
                pool.submit(write, shape, size, path).result()
                results.append(pool.submit(measure, warm_up, path, size).result())
            (small, _), (large, peak) = results
            megabytes = path.stat().st_size / 2**20
            csv_rate = csv_rate or large / megabytes
            ratio = large / megabytes / csv_rate
            print(
                f"| {shape} | {small:.2f} | {large:.2f} | {megabytes:.0f} | {ratio:.1f} | {peak:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
