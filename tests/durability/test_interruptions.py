"""A few rounds of what benchmarks/soak.py does a hundred times."""

import shutil
import subprocess
import sys

import pytest

from tests.durability.trial import ROOT, Trial

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals")


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    files = tmp_path_factory.mktemp("trial")
    with Trial(files, files / "store") as started:
        yield started


@pytest.mark.parametrize(
    ("operation", "fault"),
    [("load", "kill client"), ("decide", "kill client"), ("extract", "ctrl-c"), ("extract", "kill server")],
)
def test_an_interrupted_command_leaves_the_old_state_or_the_new(trial, operation, fault):
    assert trial.interrupt(operation, fault) in ("old", "new", "finished")


def test_a_full_disk_loses_nothing_and_needs_no_repair(tmp_path):
    private = ["unshare", "--map-root-user", "--mount"]
    probe = [*private, "mount", "-t", "tmpfs", "none", tmp_path]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("A small file system needs Linux's user namespaces")
    command = [*private, sys.executable, "-m", "tests.durability.full_disk", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("old") >= 2
