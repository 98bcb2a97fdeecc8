"""A list written into one cell, as JSON, Python, NumPy or R write it."""

import ast
import csv
import re
import warnings
from contextlib import suppress
from typing import Any

from ontostore.readers.json_lines import DECODER

# A tag such as `[rec]` or `(500) days` does not start so.
LIST_START = (
    r"""^(?:\[\s*(?:[\[{\]]|u?["']|null\b|-?[0-9.]+\s*,)|\{\s*(?:\}|u?["'])|c?\(\s*u?["']|character\(0\)$)"""
)

_STRING = r"""u?(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_ONE_STRING = re.compile(_STRING, re.DOTALL)
_FLAT_LIST = re.compile(rf"(?:c?\(|[\[{{])\s*+(?:(?:{_STRING}|None|nan|NA)[\s,]*+)*+[\])}}]", re.DOTALL)
_POSTGRES_ARRAY = re.compile(r'\{(?:(?:"(?:[^"\\]|\\.)*+"|[^",{}:]++)(?:,|(?=\})))*+\}')
_NAME_KEYS = (
    "name",
    "tag",
    "tag_name",
    "label",
    "title",
    "text",
    "value",
    "term",
    "display_name",
    "keyword",
    "slug",
)
# Python's parser takes hundreds of bytes for each character.
_LONGEST_LITERAL = 2_000_000

# A tag, and how often it was given if the cell says.
Entry = tuple[str, str | None]


def parse_list(cell: str) -> list[Entry] | None:
    """None if the cell is not a whole list of tags."""
    try:
        return _entries(_value(cell))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def split_quoted(cell: str, separator: str) -> list[str]:
    """`"new york" travel` is two tags. Quotes that do not enclose whole tags are text."""
    with suppress(csv.Error):
        if len(separator) == 1 and separator not in '"\r\n':
            return next(csv.reader([cell], delimiter=separator, skipinitialspace=True, strict=True))
    return cell.split(separator)


def _value(cell: str) -> Any:
    if cell == "character(0)":
        return []
    with suppress(ValueError):
        return DECODER.decode(cell if '"' in cell or "\\" in cell else cell.replace("'", '"'))
    if _FLAT_LIST.fullmatch(cell):
        # NumPy writes no commas, and Python's parser would join such strings into one.
        strings = _ONE_STRING.findall(cell)
        return [_literal(text) if "\\" in text else text.removeprefix("u")[1:-1] for text in strings]
    if _POSTGRES_ARRAY.fullmatch(cell):
        return next(csv.reader([cell[1:-1]], escapechar="\\"))
    return _literal(cell)


def _literal(text: str) -> Any:
    if len(text) > _LONGEST_LITERAL:
        raise ValueError("too long")
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text)


def _entries(value: Any) -> list[Entry]:
    if isinstance(value, list | tuple | set):
        return [_entry(element) for element in value if element is not None]
    if not isinstance(value, dict):
        raise ValueError("not a list")
    if all(map(_is_number, value.values())):
        # Counts are whole numbers; anything else is a score.
        whole = all(str(count).lstrip("-").isdigit() for count in value.values())
        return [(_text(tag), str(count) if whole else None) for tag, count in value.items()]
    if any(isinstance(value.get(key), str) for key in _NAME_KEYS):
        return [_entry(value)]
    if all(isinstance(inner, list) for inner in value.values()):
        return [entry for inner in value.values() for entry in _entries(inner)]
    return [_entry(inner) for inner in value.values()]


def _entry(element: Any) -> Entry:
    if isinstance(element, dict):
        name = next((element[key] for key in _NAME_KEYS if key in element), None)
        # Beside a name, a count is as often the tag's total on the site as its count on this item.
        return _text(name), None
    if isinstance(element, list | tuple) and len(element) == 2 and str(element[1]).isdigit():
        return _text(element[0]), str(element[1])
    return _text(element), None


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value)
    raise ValueError("not a tag")


def _is_number(value: Any) -> bool:
    return not isinstance(value, list | dict) and bool(re.fullmatch(r"-?\d+(\.\d+)?", str(value)))
