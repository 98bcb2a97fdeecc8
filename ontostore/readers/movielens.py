"""Unquoted rows with a separator of several characters, such as the `::` of MovieLens."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from ontostore.readers.grid import find_grid
from ontostore.readers.options import ReadOptions, separator_from
from ontostore.readers.table import Ledger, Row, Table
from ontostore.readers.text import Text


def load(text: Text, options: ReadOptions) -> list[Table]:
    separator = separator_from(options.separator or "::")
    grid = find_grid(text.file.name, partial(_rows, text, separator, False), options)
    if grid is None:
        return []
    table = grid.table(text.file.name, "movielens" if separator == "::" else "csv")
    if separator == "::" and not grid.has_header and (columns := _documented_columns(table)):
        rows = partial(_rows, text, separator, "tag" in columns)
        table = replace(grid, rows=rows, columns=columns, has_header=True).table(table.name, table.format)
    table.separator = separator
    return [table]


def _documented_columns(table: Table) -> list[str] | None:
    """The columns of tags.dat, ratings.dat or movies.dat, which have no header."""
    numeric = [all(cell.replace(".", "").isdigit() for cell in cells if cell) for cells in table.sample]
    if len(numeric) == 4 and numeric[3]:
        return ["userId", "movieId", "rating" if numeric[2] else "tag", "timestamp"]
    if numeric == [True, False, False] and any("|" in cell for cell in table.sample[2]):
        return ["movieId", "title", "genres"]
    return None


def _rows(text: Text, separator: str, is_tag_file: bool, after: int, ledger: Ledger) -> Iterator[Row]:
    for line, content in enumerate(islice(text.lines(), after, None), after + 1):
        content = content.rstrip("\r\n")
        if is_tag_file and content.count(separator) >= 3 and content.rstrip()[-1].isdigit():
            # Only the tag is free text, so any further colons belong to it.
            user, item, rest = content.split(separator, 2)
            yield line, (user, item, *rest.rsplit(separator, 1))
        else:
            yield line, content.split(separator)
