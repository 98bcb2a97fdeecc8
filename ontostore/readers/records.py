"""Records with named fields, as in JSON and XML, become a table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from ontostore.readers.column_names import key_of, tag_rank
from ontostore.readers.options import ReadOptions
from ontostore.readers.table import SAMPLE_ROWS, Ledger, Table, batches

Record = dict[str, Any]
Records = Callable[[Ledger], Iterator[tuple[int, Record]]]
_Path = tuple[str, ...]

_DEEPEST_FIELD = 3
_MOST_INNER_FIELDS = 1_000


def record_table(name: str, format: str, records: Records, options: ReadOptions, unit: str = "line") -> Table:
    paths = _field_paths(records(Ledger(name, skip_malformed=True)), options)
    if not paths:
        # With no sound record, the first fault is the thing to report.
        next(records(Ledger(name, options.skip_malformed, unit)), None)

    def scan(wanted: Sequence[int], ledger: Ledger) -> Iterator[pa.RecordBatch]:
        chosen = [paths[position] for position in wanted]
        return batches(_respelled(records(ledger), paths), lambda run: (_field(run, path) for path in chosen))

    return Table(name, format, [".".join(path) for path in paths], scan, unit=unit)


def _field_paths(records: Iterator[tuple[int, Record]], options: ReadOptions) -> list[_Path]:
    """The fields of the first records, reading on while the tags or a field asked for are missing."""
    missing = set(map(key_of, options.named_columns))
    has_tags = bool(options.tag)
    seen: set[_Path] = set()
    paths: dict[str, _Path] = {}
    for number, (_, record) in enumerate(records):
        for path in _paths(record, ()):
            if path not in seen and len(seen) < _MOST_INNER_FIELDS * (10 if len(path) == 1 else 1):
                seen.add(path)
                paths.setdefault(".".join(path).casefold().strip(), path)
                missing.discard(key_of(".".join(path)))
                has_tags = has_tags or tag_rank(".".join(path)) in (0, 1)
        if number >= SAMPLE_ROWS and has_tags and not missing:
            break
    return list(paths.values())


def _paths(record: Record, above: _Path) -> Iterator[_Path]:
    for key, value in record.items():
        path = (*above, key)
        yield path
        if isinstance(value, dict) and len(path) < _DEEPEST_FIELD and tag_rank(key) is None:
            yield from _paths(value, path)


def _respelled(records: Iterator[tuple[int, Record]], paths: list[_Path]) -> Iterator[tuple[int, Record]]:
    """`Tags` in one record is the `tags` of the others."""
    spellings = {path[0].casefold().strip(): path[0] for path in paths}
    usual = set(spellings.values())
    for line, record in records:
        if not usual.issuperset(record):
            record = {spellings.get(key.casefold().strip(), key): value for key, value in record.items()}
        yield line, record


def _field(records: Sequence[Record], path: _Path) -> list[Any]:
    values = [record.get(path[0]) for record in records]
    for key in path[1:]:
        values = [value.get(key) if isinstance(value, dict) else None for value in values]
    return values
