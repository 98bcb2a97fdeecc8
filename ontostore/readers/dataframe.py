"""A pandas DataFrame."""

from collections.abc import Iterator, Sequence

import numpy
import pandas
import pyarrow as pa

from ontostore.errors import InputError
from ontostore.readers.column_names import ITEMS, positions
from ontostore.readers.table import BATCH_ROWS, Ledger, Table, batch_of, text_array


def load(frame: object, name: str) -> Table:
    if not isinstance(frame, pandas.DataFrame):
        raise InputError(
            f"Cannot read tags from a {type(frame).__name__}. Pass a path or a pandas DataFrame."
        )
    has_header = not isinstance(frame.columns, pandas.RangeIndex)
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif has_header and _index_names_items(frame):
        frame = frame.reset_index(names="item")
    data: pandas.DataFrame = frame

    def scan(wanted: Sequence[int], ledger: Ledger) -> Iterator[pa.RecordBatch]:
        for start in range(0, len(data), BATCH_ROWS):
            run = data.iloc[start : start + BATCH_ROWS]
            columns = (run.iloc[:, position].astype(object) for position in wanted)
            cells = (column.where(column.notna(), None).tolist() for column in columns)
            yield batch_of(numpy.arange(len(run)) + start + 1, map(text_array, cells))

    columns = [
        str(column) if has_header else str(position + 1) for position, column in enumerate(data.columns)
    ]
    return Table(name, "dataframe", columns, scan, has_header, unit="row")


def _index_names_items(frame: pandas.DataFrame) -> bool:
    """As in `DataFrame({"tags": series})`, where no column could."""
    if len(frame.columns) == 1:
        return True
    has_items = positions([str(column) for column in frame.columns], ITEMS)
    return not has_items and not pandas.api.types.is_integer_dtype(frame.index)
