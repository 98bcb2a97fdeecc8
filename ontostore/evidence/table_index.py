"""A copy of a shipped table in the user's cache, from which a few entries are read without parsing the rest."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from ontostore.files import cache_folder, replacing

# Each is a dict with text for keys, or a list.
Columns = dict[str, Any]

_BUCKETS = 256
_CHECKSUM_BYTES = 4


def indexed(table: Path, read: Callable[[], Columns]) -> Columns:
    """The columns that `read` gives for `table`, for lookups by key or position. The first call makes the index."""
    name = table.name.partition(".")[0]
    path = cache_folder() / "tables" / f"{name}-{zlib.crc32(table.read_bytes()):08x}.index"
    with suppress(OSError, ValueError):
        return _unpacked(path.read_bytes())
    columns = read()
    # With no cache to write to, the answer is only slower.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        for outdated in path.parent.glob(f"{name}-*.index"):
            outdated.unlink()
        with replacing(path) as file:
            file.write(_packed(columns))
    return columns


def _bucket_of(key: str | int) -> int:
    return (key if isinstance(key, int) else zlib.crc32(str(key).encode(errors="replace"))) % _BUCKETS


def _packed(columns: Columns) -> bytes:
    """A checksum, a line that says where each bucket lies, and the buckets as JSON lists of key and value."""
    body, spans = bytearray(), defaultdict(list)
    for name, column in columns.items():
        buckets: list[list[object]] = [[] for _ in range(_BUCKETS)]
        for entry in column.items() if isinstance(column, dict) else enumerate(column):
            buckets[_bucket_of(entry[0])].append(entry)
        for bucket in map(orjson.dumps, buckets):
            spans[name].append((len(body), len(body) + len(bucket)))
            body += bucket
    content = orjson.dumps(spans) + b"\n" + body
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES) + content


def _unpacked(data: bytes) -> Columns:
    view = memoryview(data)
    if zlib.crc32(view[_CHECKSUM_BYTES:]) != int.from_bytes(view[:_CHECKSUM_BYTES]):
        raise ValueError("The index is damaged.")
    end = data.index(b"\n", _CHECKSUM_BYTES)
    spans = orjson.loads(view[_CHECKSUM_BYTES:end])
    return {name: _Column(view[end + 1 :], spans[name]) for name in spans}


class _Column(Mapping[Any, Any]):
    def __init__(self, body: memoryview, spans: list[list[int]]) -> None:
        self._body, self._spans = body, spans
        self._parsed: dict[int, dict[Any, Any]] = {}

    def _bucket(self, number: int) -> dict[Any, Any]:
        if number not in self._parsed:
            self._parsed[number] = dict(orjson.loads(self._body[slice(*self._spans[number])]))
        return self._parsed[number]

    def __getitem__(self, key: Any) -> Any:
        return self._bucket(_bucket_of(key))[key]

    def __iter__(self) -> Iterator[Any]:
        return (key for number in range(_BUCKETS) for key in self._bucket(number))

    def __len__(self) -> int:
        return sum(1 for _ in self)
