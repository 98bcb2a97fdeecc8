"""Which row, if any, names the columns."""

import re
from collections import Counter
from collections.abc import Sequence

from ontostore.readers.column_names import is_known, key_of, tag_rank
from ontostore.readers.options import ReadOptions

HEAD_ROWS = 100
_NUMBER_OR_LINK = re.compile(r"[-+]?\d[\d.,]*$|\w+://")
_LONGEST_NAME = 200


def known_names(row: Sequence[str], options: ReadOptions) -> int:
    """How many cells are usual column names, or ones that the user gave."""
    given = _given_names(options)
    cells = {cell for cell in row if 0 < len(cell) < _LONGEST_NAME}
    return sum(key_of(cell) in given or (is_known(cell) and not re.search("[,;|\t]", cell)) for cell in cells)


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> tuple[int, bool]:
    """Where the table starts among the first rows, and whether that row is a header."""
    filled = [sum(map(bool, row)) for row in rows]
    width = Counter(count for count in reversed(filled) if count).most_common(1)[0][0]
    least = min(2, max(filled))
    first = next(index for index, count in enumerate(filled) if count >= least)
    if options.header is False:
        return first, False
    given = _given_names(options)
    for index, row in enumerate(rows):
        names_tags = any(tag_rank(cell[:_LONGEST_NAME]) is not None or key_of(cell) in given for cell in row)
        # Data can hold the words `book` and `tags` too, but then rows like it come before it.
        if names_tags and known_names(row, options) >= 2 and not _is_data(rows, index):
            return index, True
        if sum(count >= width and _is_data(rows, at) for at, count in enumerate(filled[:index])) > 5:
            break
    start = next(index for index, count in enumerate(filled) if count >= max(least, width))
    # Rows as long as the rest that come before it are not a title, only less full.
    for index in range(first, start):
        if len(rows[index]) == len(rows[start]) and (
            _is_data(rows, index) or known_names(rows[index], options)
        ):
            start = index
            break
    if _is_data(rows, first) and _NUMBER_OR_LINK.match(rows[first][0]):
        start = first
    return start, bool(options.header) or not _is_data(rows, start)


def _is_data(rows: Sequence[Sequence[str]], index: int) -> bool:
    row = rows[index]
    if list(row) == [str(position) for position in range(len(row))]:
        return False  # pandas names columns so
    if sum(is_known(cell[:_LONGEST_NAME]) for cell in row) >= 2 and not _NUMBER_OR_LINK.match(row[0]):
        return False
    later = [other for other in rows[index + 1 :] if other != row]
    recurs = any(cell and cell == below for other in later for cell, below in zip(row, other, strict=False))
    return recurs or any(_NUMBER_OR_LINK.match(cell) for cell in row)


def _given_names(options: ReadOptions) -> set[str]:
    given = (options.item, options.user, options.count, options.title, options.link, *options.tag_columns)
    return {key_of(name) for name in given if name and not name.isdigit()} - {"none", ""}
