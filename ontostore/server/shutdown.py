"""Stopping a server. Callers hold the home's lock."""

from ontostore.server import processes
from ontostore.server.home import Home, State

# A checkpoint after a large load takes a while. A kill loses nothing, but slows the next start.
GRACE_SECONDS = 120


def shut_down(home: Home, state: State) -> bool:
    """Return whether the server was running. Its watcher leaves when it sees it gone."""
    was_running = processes.find(state.server_pid, state.server_mark) is not None
    state.phase = "stopping"
    home.write_state(state)
    # A moved server would write its checkpoint to the old path.
    grace = 0 if home.has_moved(state) else GRACE_SECONDS
    processes.end(state.server_pid, state.server_mark, grace)
    return was_running
