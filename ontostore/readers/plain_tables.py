"""Tables that hold something other than tag assignments: pairs, gold standards and judged sheets."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ontostore.errors import InputError
from ontostore.readers.formats import load_tables
from ontostore.readers.options import ReadOptions
from ontostore.readers.sources import plain_files
from ontostore.readers.table import Ledger, Table, listed


def tables_of(source: object, options: ReadOptions, scratch: Path) -> list[Table]:
    """The tables of a path or a DataFrame; at least one."""
    if not isinstance(source, str | os.PathLike):
        from ontostore.readers import dataframe

        return [dataframe.load(source, "DataFrame")]
    tables = [table for file in plain_files(source, scratch) for table in load_tables(file, options)]
    if not tables:
        raise InputError(f"{source} is empty. Check that it is the right file.")
    if not options.member:
        return tables
    if named := [table for table in tables if table.name.casefold().endswith(options.member.casefold())]:
        return named
    choices = listed([table.name for table in tables])
    raise InputError(f"Nothing is named {options.member!r}. Give --member the end of one of {choices}.")


def rows_of(table: Table, columns: Sequence[int], ledger: Ledger) -> Iterator[tuple[int, list[str]]]:
    """The line and the trimmed cells of each row."""
    for batch in table.scan(columns, ledger):
        for line, *cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            yield line, [(cell or "").strip() for cell in cells]
