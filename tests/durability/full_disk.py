"""Run as `python -m tests.durability.full_disk FOLDER`, in a mount namespace of its own."""

import subprocess
import sys
from pathlib import Path

from tests.durability.trial import Trial

# With no room a command fails at once; with a little, Neo4j fails in the middle of a commit.
ROOMS = (("decide", 0), ("load", 60_000), ("extract", 40_000))

if __name__ == "__main__":
    files = Path(sys.argv[1])
    disk = files / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=96m", "none", disk], check=True)
    with Trial(files, disk / "store") as trial:
        for operation, room in ROOMS:
            print(operation, trial.fill_disk(operation, room), flush=True)
        print("stop", trial.stop_on_full_disk(), flush=True)
