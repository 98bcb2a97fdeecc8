"""One JSON document, in any of the shapes that hold a table."""

import json
from collections.abc import Iterator
from typing import Any

from ontostore.errors import InputError
from ontostore.readers import json_lines, limits
from ontostore.readers.column_names import ITEMS, key_of, tag_rank
from ontostore.readers.grid import find_grid
from ontostore.readers.options import ReadOptions
from ontostore.readers.records import Record, record_table
from ontostore.readers.table import Ledger, Table
from ontostore.readers.text import Text

_DEEPEST_TABLE = 3
_MOST_WRAPPER_KEYS = 50


def load(text: Text, options: ReadOptions) -> list[Table]:
    name = text.file.name
    if text.file.path.stat().st_size > limits.DOCUMENT_SIZE:
        raise InputError(
            f"{name} is past the limit of {limits.DOCUMENT_SIZE // limits.MEGABYTE} MB for a JSON document. "
            "Convert it to JSON Lines, or pass --input-format jsonl if it is that already."
        )
    with text.open() as stream:
        content = stream.read()
    try:
        return _tables(name, json_lines.DECODER.decode(content), options) if content.strip() else []
    except RecursionError:
        raise InputError(
            f"{name} is nested too deeply to be a table. Flatten it to a list of objects."
        ) from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and content.count("\n", 0, error.pos) == 1 and not options.input_format:
            return json_lines.load(text, options)
        raise InputError(
            f"{name}, line {error.lineno}: not valid JSON ({error.msg}, column {error.colno}). "
            "Correct it, or export it again if it was cut short."
        ) from error


def _tables(name: str, value: Any, options: ReadOptions, depth: int = 0) -> list[Table]:
    if isinstance(value, list):
        return _list_table(name, value, options)
    if not isinstance(value, dict) or not value or depth > _DEEPEST_TABLE:
        return []
    if isinstance(value.get("children"), list):
        return _list_table(name, list(_bookmarks(value, ())), options)
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _list_table(name, [value["columns"], *value["data"]], options)
    is_small = len(value) <= _MOST_WRAPPER_KEYS
    if (
        is_small
        and any(key_of(key) in ITEMS for key in value)
        and any(_is_tags(key, options) for key in value)
    ):
        if (records := _from_columns(value)) is not None:
            return _list_table(name, records, options)
        if not any(_holds_records(inner, options) for inner in value.values()):
            return _list_table(name, [value], options)
    if _is_keyed_records(value, options):
        keyed = [{"item": key, **inner} if isinstance(inner, dict) else inner for key, inner in value.items()]
        return _list_table(name, keyed, options)
    if is_small and any(_holds_records(inner, options) for inner in value.values()):
        inside = (
            _tables(f"{name}/{key}", inner, options, depth + 1) for key, inner in _wrapped(value, options)
        )
        return [table for tables in inside for table in tables]
    if depth or not any(isinstance(inner, list | dict) for inner in value.values()):
        return []
    tables = _list_table(name, [{"item": key, "tags": tags} for key, tags in value.items()], options)
    tables[0].notes.append(
        "Took its keys as items and its values as tags. If not, pass --item tags --tag item."
    )
    return tables


def _list_table(name: str, values: list[Any], options: ReadOptions) -> list[Table]:
    if not values:
        return []
    kind = list if isinstance(values[0], list) else dict

    def rows(after: int, ledger: Ledger) -> Iterator[tuple[int, Any]]:
        for number, value in enumerate(values[after:], after + 1):
            if isinstance(value, kind):
                yield number, value
            else:
                ledger.malformed(number, f"not a JSON {'object' if kind is dict else 'array'}")

    if kind is dict:
        return [record_table(name, "json", lambda ledger: rows(0, ledger), options, unit="record")]
    grid = find_grid(name, rows, options)
    return [grid.table(name, "json", unit="record")] if grid else []


def _is_tags(key: str, options: ReadOptions) -> bool:
    return key in options.tag_columns or tag_rank(key) is not None


def _has_tags(value: Any, options: ReadOptions) -> bool:
    return isinstance(value, dict) and any(_is_tags(key, options) for key in value)


def _is_keyed_records(value: Record, options: ReadOptions) -> bool:
    """LibraryThing's shape: an object from each id to its record."""
    return all(isinstance(inner, dict) for inner in value.values()) and any(
        _has_tags(inner, options) and not any(_holds_records(field, options) for field in inner.values())
        for inner in value.values()
    )


def _holds_records(value: Any, options: ReadOptions, depth: int = 0) -> bool:
    """Whether there is an object with tags somewhere below. `{"tag": "x"}` is only a tag."""
    if not isinstance(value, list | dict) or depth > _DEEPEST_TABLE:
        return False
    return any(
        (_has_tags(inner, options) and not set(inner) <= {"tag", "type", "count", "item_id"})
        or (_has_tags(inner, options) and "item_id" in inner and isinstance(value, list))
        or _holds_records(inner, options, depth + 1)
        for inner in (value.values() if isinstance(value, dict) else value)
    )


def _wrapped(value: Record, options: ReadOptions) -> list[tuple[str, Any]]:
    return [(key, inner) for key, inner in value.items() if _holds_records(inner, options)]


def _from_columns(value: Record) -> list[Record] | None:
    """pandas' default shape, an object of columns, each a list or an object keyed by row."""
    columns = list(value.values())
    if all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*columns, strict=True)]
    if all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        return [{name: column[row] for name, column in value.items()} for row in columns[0]]
    return None


def _bookmarks(folder: Record, names: tuple[str, ...]) -> Iterator[Record]:
    """The tree of a Firefox backup, whose built-in folders are marked `root`."""
    for node in folder["children"]:
        if not isinstance(node, dict):
            continue
        if isinstance(node.get("children"), list):
            yield from _bookmarks(node, names if "root" in node else (*names, node.get("title", "")))
        elif "uri" in node:
            tags = node.get("tags", "")
            tags = tags.split(",") if isinstance(tags, str) else tags
            yield {"url": node["uri"], "title": node.get("title"), "tags": tags, "folders": names}
