"""The separator and quoting of a CSV file."""

import csv
import io
import re
from collections import Counter, deque
from contextlib import suppress
from itertools import islice
from typing import Any

from ontostore.readers import limits
from ontostore.readers.header import HEAD_ROWS, known_names
from ontostore.readers.options import ReadOptions
from ontostore.readers.text import Text

# The rarer a character is inside a field, the earlier it comes.
_SEPARATORS = "\t;|,"

# Keyword arguments of `csv.reader`.
Dialect = dict[str, Any]


def header_separator(head: str, options: ReadOptions) -> str | None:
    """The separator that splits some row into column names."""

    def names_found(separator: str) -> int:
        rows = islice(csv.reader(io.StringIO(head, newline=""), delimiter=separator), HEAD_ROWS)
        split = ([cell.strip(" \"'") for cell in row] for row in rows if len(row) > 1)
        return max((known_names(row, options) for row in split), default=0)

    best = max(_SEPARATORS, key=names_found)
    return best if names_found(best) >= 2 else None


def find_separator(head: str, options: ReadOptions) -> str:
    """The header's; with no header, what the sniffer finds."""
    if found := header_separator(head, options):
        return found
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    lines = [line for line in head.splitlines()[:HEAD_ROWS] if 0 < len(line) < 2_000]
    # Without quoted text, which can hold any separator; then without a title, which may hold none.
    lines = [re.sub(r'"[^"]*"|[\'"]', "x", line) for line in lines]
    for sample in (lines, lines[len(lines) // 2 :]):
        with suppress(csv.Error):
            return sniffer.sniff("\n".join(sample), _SEPARATORS).delimiter
    if any(separator in head for separator in _SEPARATORS):
        return max(_SEPARATORS, key=head.count)
    return " " if lines and len({len(line.split()) for line in lines}) == 1 else ","


def find_dialect(text: Text, separator: str) -> Dialect:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    standard: Dialect = {"delimiter": separator, "skipinitialspace": True, "strict": True}
    if re.match(rf"'[^'\n]*'{re.escape(separator)}\s*'", text.head()):
        return standard | {"quotechar": "'"}
    if separator == "\t" and holds(text, b'"') and _quotes_are_text(text, standard):
        return standard | {"quoting": csv.QUOTE_NONE}
    escaped = standard | {"escapechar": "\\"}
    if holds(text, b'\\"') and not _parses(text, standard) and _parses(text, escaped):
        return escaped
    return standard


def holds(text: Text, content: bytes) -> bool:
    with text.file.path.open("rb") as stream:
        last = b""
        while block := stream.read(limits.MEGABYTE):
            # One byte is found far faster than two, and is seldom there.
            if content[-1:] in block and content in last + block:
                return True
            last = block[-len(content) :]
    return False


def _quotes_are_text(text: Text, quoted: Dialect) -> bool:
    """HetRec and LibraryThing write tabs with no quoting, so a title may start with a quote."""
    if not _parses(text, quoted):
        return True
    # Two stray quotes parse well, and swallow the whole rows between them.
    widths = Counter(line.count("\t") for line in text.lines() if "\t" in line)
    rows = sum(len(row) > 1 for row in csv.reader(text.lines(), **quoted))
    return len(widths) == 1 and rows < widths.total()


def _parses(text: Text, dialect: Dialect) -> bool:
    try:
        deque(csv.reader(text.lines(), **dialect), maxlen=0)
    except csv.Error:
        return False
    return True
