"""The folder of one local server, and the record of what runs in it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

HOST = "127.0.0.1"
USER = "neo4j"


@dataclass(slots=True)
class State:
    """Written before the processes start, so that none is lost if their starter is killed."""

    # On the command lines of the server and its watcher. A pid alone may have been reused.
    token: str
    # A moved folder keeps its inode and a copy does not.
    path: str
    inode: int
    bolt_port: int
    browser_port: int | None
    idle_seconds: float
    stay: bool = False
    phase: Literal["starting", "ready", "stopping"] = "starting"
    server_pid: int | None = None
    watcher_pid: int | None = None
    class_archive: str | None = None

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt_port}"

    @property
    def server_mark(self) -> str:
        return f"-Dontostore.server={self.token}"

    @property
    def watcher_mark(self) -> str:
        return f"watch-{self.token}"


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data = folder / "data"
        self.password_file = folder / "password"
        self.console_log = folder / "logs" / "console.log"
        self.state_file = folder / "state.json"
        self._use_file = folder / "last-use"

    def inode(self) -> int | None:
        try:
            return self.folder.stat().st_ino
        except OSError:
            return None

    def read_state(self) -> State | None:
        """None also for a record that came with a copy: its server belongs to the original."""
        try:
            state = State(**json.loads(self.state_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        return state if state.inode == self.inode() else None

    def has_moved(self, state: State) -> bool:
        return Home(Path(state.path)).inode() != state.inode

    def write_state(self, state: State) -> None:
        from ontostore.files import replacing

        with replacing(self.state_file) as file:
            file.write(json.dumps(asdict(state), indent=2).encode())

    def note_use(self) -> None:
        # Random bytes, as a file's time can be too coarse to show a change.
        self._use_file.write_bytes(os.urandom(8))

    def last_use(self) -> bytes:
        try:
            return self._use_file.read_bytes()
        except FileNotFoundError:
            return b""

    @contextmanager
    def locked(self, timeout: float = -1) -> Iterator[None]:
        """Held to change the state. The system releases it when its holder dies."""
        from filelock import FileLock

        with FileLock(self.folder / "control.lock", timeout=timeout):
            yield
