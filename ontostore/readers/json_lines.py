"""JSON Lines, streamed."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from ontostore.readers.grid import find_grid
from ontostore.readers.options import ReadOptions
from ontostore.readers.records import record_table
from ontostore.readers.table import Ledger, Table
from ontostore.readers.text import Text

# Numbers stay as written, so that 1.10 is not 1.1. pandas writes NaN for a missing value.
DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda name: None, strict=False)


def load(text: Text, options: ReadOptions) -> list[Table]:
    name = text.file.name
    if text.head().lstrip().startswith("["):
        grid = find_grid(name, partial(_values, text, list), options)
        return [grid.table(name, "jsonl")] if grid else []
    table = record_table(name, "jsonl", partial(_values, text, dict, 0), options)
    return [table] if table.columns else []


def _values(text: Text, kind: type, after: int, ledger: Ledger) -> Iterator[tuple[int, Any]]:
    for line, content in enumerate(text.lines(), 1):
        if line <= after:
            continue
        if not (content := content.strip()):
            ledger.drop("blank row")
            continue
        try:
            value, end = DECODER.raw_decode(content)
        except json.JSONDecodeError as error:
            ledger.malformed(line, f"not valid JSON ({error.msg}, column {error.colno})")
        except RecursionError:
            ledger.malformed(line, "JSON that is nested too deeply")
        else:
            if isinstance(value, kind) and end == len(content):
                yield line, value
            else:
                ledger.malformed(line, f"not one JSON {'object' if kind is dict else 'array'}")
