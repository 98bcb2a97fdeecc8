"""Parquet files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy
import pyarrow as pa
import pyarrow.parquet

from ontostore.errors import InputError
from ontostore.readers.options import ReadOptions
from ontostore.readers.sources import File
from ontostore.readers.table import Ledger, Table, batch_of, text_array

_BATCH_ROWS = 32_768


def load(file: File, options: ReadOptions) -> list[Table]:
    with _opened(file) as parquet:
        columns = parquet.schema_arrow.names

    def scan(wanted: Sequence[int], ledger: Ledger) -> Iterator[pa.RecordBatch]:
        names = [columns[position] for position in wanted]
        row = 1
        with _opened(file) as parquet:
            for batch in parquet.iter_batches(_BATCH_ROWS, columns=list(dict.fromkeys(names))):
                yield batch_of(numpy.arange(row, row + len(batch)), (_as_text(batch[name]) for name in names))
                row += len(batch)

    return [Table(file.name, "parquet", columns, scan, unit="row")]


def _as_text(column: pa.Array) -> pa.Array:
    if (
        pa.types.is_string(column.type)
        or pa.types.is_large_string(column.type)
        or pa.types.is_integer(column.type)
    ):
        return column.cast(pa.string())
    return text_array(column.to_pylist())


@contextmanager
def _opened(file: File) -> Iterator[pyarrow.parquet.ParquetFile]:
    try:
        with pyarrow.parquet.ParquetFile(file.path, pre_buffer=False) as parquet:
            yield parquet
    except (pa.ArrowException, OSError, KeyError) as error:
        cause = " ".join(str(error).split())
        raise InputError(
            f"{file.name} is cut short or not sound Parquet ({cause}). Get a fresh copy."
        ) from error
