"""Batches of rows that are gone through more than once: in memory at first, and packed on disk when many."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import pyarrow as pa

from ontostore.readers import limits

HELD_BYTES = 128 * limits.MEGABYTE


class Staged:
    def __init__(self, batches: Iterable[pa.RecordBatch], schema: pa.Schema, path: Path) -> None:
        self._schema, self._path = schema, path
        self._held: list[pa.RecordBatch] = []
        batches, size = iter(batches), 0
        for batch in batches:
            self._held.append(batch)
            if (size := size + batch.nbytes) > HELD_BYTES:
                packed = pa.ipc.IpcWriteOptions(compression="lz4")
                with pa.ipc.new_stream(str(path), schema, options=packed) as file:
                    for each in chain(self._held, batches):
                        file.write_batch(each)
                self._held = []

    def __iter__(self) -> Iterator[pa.RecordBatch]:
        with self._reader() as reader:
            yield from reader

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets DuckDB query the rows, any number of times."""
        return self._reader().__arrow_c_stream__(requested_schema)

    def _reader(self) -> pa.RecordBatchReader:
        if self._path.exists():
            return pa.ipc.open_stream(pa.OSFile(str(self._path)))
        return pa.Table.from_batches(self._held, self._schema).to_reader()
