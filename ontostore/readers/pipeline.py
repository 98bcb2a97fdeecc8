"""From sources to the two Parquet files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from ontostore.errors import InputError
from ontostore.readers.options import ReadOptions
from ontostore.readers.report import FileReading, Reading


def read_all(sources: Sequence[Any], options: ReadOptions, folder: Path) -> Reading:
    names = [str(source) for source in sources]
    with duckdb.connect() as db:
        try:
            raw = db.read_csv(names, all_varchar=True, header=True)
            columns = {
                role: getattr(options, role) or role
                for role in ("user", "item", "tag", "count", "title", "link")
                if getattr(options, role) or role in ("item", "tag", *raw.columns)
            }
            defaults = {"user": "NULL", "count": "1", "title": "NULL", "link": "NULL"}
            chosen = defaults | {role: f'"{name}"' for role, name in columns.items()}
            raw.select(", ".join(f'trim({v}::VARCHAR) "{k}"' for k, v in chosen.items())).create("raw")
        except duckdb.Error as error:
            raise InputError(f"Cannot read {names[0]}: {str(error).splitlines()[0]}") from error
        kept = db.sql("SELECT * FROM raw WHERE item <> '' AND tag <> '' AND count::BIGINT > 0")
        kept.select('"user", item, tag, count::BIGINT count').to_parquet(str(folder / "assignments.parquet"))
        kept.aggregate("item, min(title) title, min(link) link").to_parquet(str(folder / "items.parquet"))
        totals = 'count(DISTINCT item), count(DISTINCT tag), count(*), count(DISTINCT "user")'
        items, tags, count, users = kept.aggregate(totals).fetchall()[0]
        rows = len(db.table("raw"))
        commonest = dict(kept.aggregate("tag, count(*) n").order("n DESC, tag").limit(15).fetchall())
    dropped = {"no item, tag or positive count": rows - count} if rows > count else {}
    files = [FileReading(", ".join(names), "csv", columns, rows, count)]
    return Reading(items, tags, count, users, rows, count, dropped, [], files, commonest)
