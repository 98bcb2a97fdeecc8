"""Unquoted rows with a separator of several characters, such as the `::` of MovieLens."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ontostore.readers.grid import Grid, find_grid
from ontostore.readers.options import ReadOptions, separator_from
from ontostore.readers.table import Ledger, Row, Table
from ontostore.readers.text import Text

# MovieLens files have no header, so each is known by the shape of a row.
_KNOWN_FILES = (
    (r"(\w+::\w+::\d\d?(\.\d)?::\d{9,}+\s*+)+", ["userId", "movieId", "rating", "timestamp"]),
    (r"\w+::\w+::.*::\d{9,}\s*(?s:.*)", ["userId", "movieId", "tag", "timestamp"]),
    (r"\d+::.* \(\d{4}\)::(?s:.*)", ["movieId", "title", "genres"]),
)


def load(text: Text, options: ReadOptions) -> list[Table]:
    separator = separator_from(options.separator or "::")
    start = "\n".join(text.head().strip().splitlines()[:20])
    columns = next((columns for shape, columns in _KNOWN_FILES if re.fullmatch(shape, start)), None)
    grid: Grid | None
    if columns and separator == "::":
        grid = Grid(partial(_rows, text, separator, "tag" in columns), columns, True, 0, 0)
    elif not (grid := find_grid(text.file.name, partial(_rows, text, separator, False), options)):
        return []
    table = grid.table(text.file.name, "movielens" if separator == "::" else "csv")
    table.separator = separator
    return [table]


def _rows(text: Text, separator: str, is_tag_file: bool, after: int, ledger: Ledger) -> Iterator[Row]:
    for line, content in enumerate(islice(text.lines(), after, None), after + 1):
        content = content.rstrip("\r\n")
        if is_tag_file and content.count(separator) >= 3 and content.rstrip()[-1].isdigit():
            # Only the tag is free text, so any further colons belong to it.
            user, item, rest = content.split(separator, 2)
            yield line, (user, item, *rest.rsplit(separator, 1))
        else:
            yield line, content.split(separator)
