"""Progress on long steps. Silent unless an interface installs a display."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[int], None]
Display = Callable[[str, int | None], AbstractContextManager[Advance]]


@contextmanager
def _silent(description: str, total: int | None) -> Iterator[Advance]:
    yield lambda done: None


display: ContextVar[Display] = ContextVar("display", default=_silent)


def step(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """A step of `total` units; call what it yields with each number of units done."""
    return display.get()(description, total)
