"""Results on standard output; messages and progress on standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ontostore.progress import Advance

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    """`text` with the characters that would drive a terminal written as escapes."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def say(message: str = "") -> None:
    print(plain(message), file=sys.stderr)


def show(line: str = "") -> None:
    print(plain(line))


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False, default=str))


def table_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    cells = [[plain("" if cell is None else cell) for cell in row] for row in (header, *rows)]
    widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("\n".join(table_lines(header, rows)))


@contextmanager
def progress_bar(description: str, total: int | None) -> Iterator[Advance]:
    """A bar on a terminal, and one line in a log."""
    if not sys.stderr.isatty():
        say(f"{description}...")
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(plain(description), total=total)
        yield lambda done: bar.advance(task, done)
