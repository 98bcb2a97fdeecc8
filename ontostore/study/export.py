"""A study's raw records as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import fields

from ontostore.errors import InputError
from ontostore.evaluation.sus import ITEMS, sus_score
from ontostore.export.csv_edges import text_cell
from ontostore.study.records import Action, Records

Table = tuple[list[str], Iterable[Sequence[object]]]


def _actions(records: Records) -> Table:
    rows = (
        vars(each) | {"tags": len(each.tags), "withdrawn": int(each.withdrawn)} for each in records.actions()
    )
    return [field.name for field in fields(Action)], (list(row.values()) for row in rows)


def _surveys(records: Records) -> Table:
    header = ["participant", "block", "mode", *(f"q{item + 1}" for item in range(ITEMS)), "score", "at"]
    return header, (
        [each.participant, each.block, each.mode, *each.answers, sus_score(each.answers), each.at]
        for each in records.surveys()
    )


TABLES = {"actions": _actions, "surveys": _surveys}


def as_csv(records: Records, table: str) -> bytes:
    """For a spreadsheet: with a byte-order mark, and an apostrophe before text that it would run or retype."""
    if table not in TABLES:
        raise InputError(f"A study has no table {table!r}; give --table {' or '.join(TABLES)}.")
    header, rows = TABLES[table](records)
    text = io.StringIO(newline="")
    sheet = csv.writer(text)
    sheet.writerow(header)
    for row in rows:
        cells = zip(header, row, strict=True)
        sheet.writerow(
            text_cell(cell) if isinstance(cell, str) and name != "at" else cell for name, cell in cells
        )
    return text.getvalue().encode("utf-8-sig")
