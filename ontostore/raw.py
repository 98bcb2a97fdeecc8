"""The assignments as loaded: immutable Parquet batches in the store folder."""

import glob
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from ontostore.errors import StoreError

Integers = NDArray[np.integer[Any]]

# A user gives a tag or a pair to an item once; rows with no user stand for different people.
# Both sides of a pair are also ordinary tags of its item.
_VIEWS = """
CREATE TABLE IF NOT EXISTS pair_rows ("user" TEXT, item TEXT, specific TEXT, general TEXT, count BIGINT);
CREATE VIEW pairs AS
SELECT "user", item, specific, general,
       (CASE WHEN "user" IS NULL THEN sum(count) ELSE 1 END)::BIGINT AS count
FROM pair_rows GROUP BY "user", item, specific, general;
CREATE VIEW assignment_rows AS
SELECT "user", item, tag, count, count AS flat FROM flat_rows
UNION ALL
SELECT "user", item, tag, max(count), 0
FROM (SELECT "user", item, unnest([specific, general]) AS tag, count FROM pairs) GROUP BY "user", item, tag;
CREATE VIEW assignments AS
SELECT "user", item, tag, (CASE WHEN "user" IS NULL THEN sum(count) ELSE max(count) END)::BIGINT AS count,
       (CASE WHEN "user" IS NULL THEN sum(flat) ELSE max(flat) END)::BIGINT AS flat
FROM assignment_rows GROUP BY "user", item, tag;
CREATE VIEW items AS SELECT item, min(title) AS title, min(link) AS link FROM item_rows GROUP BY item;
"""
_DIGEST = """
SELECT count(*), sum(md5_number_lower(concat_ws(chr(31), coalesce("user", ''), item, tag, count)))
FROM assignments
UNION ALL
SELECT count(*), sum(md5_number_lower(concat_ws(chr(31), item, coalesce(title, ''), link))) FROM items
UNION ALL
SELECT count(*), sum(md5_number_lower(concat_ws(chr(31), coalesce("user", ''), item, specific, general, count)))
                 + (SELECT sum(md5_number_lower(concat_ws(chr(31), "user", item, tag, flat))) FROM assignments)
FROM pairs HAVING count(*) > 0
ORDER BY ALL
"""
_LOST = """
SELECT (SELECT count(*) FROM (SELECT item, tag FROM assignment_rows EXCEPT SELECT item, tag FROM new_rows))
       / count(DISTINCT (item, tag))
FROM assignment_rows
"""
_CODES = """
CREATE TABLE spellings AS SELECT tag, (row_number() OVER (ORDER BY tag) - 1)::INTEGER AS code
FROM (SELECT DISTINCT tag FROM assignment_rows);
CREATE TABLE item_codes AS SELECT item, (row_number() OVER (ORDER BY item) - 1)::INTEGER AS code FROM items;
CREATE TABLE user_codes AS SELECT "user", (row_number() OVER (ORDER BY "user") - 1)::INTEGER AS code
FROM (SELECT DISTINCT "user" FROM assignment_rows WHERE "user" IS NOT NULL);
"""
_CODED = """
SELECT i.code AS item, s.code AS spelling, coalesce(u.code, -1) AS "user", count, flat AS flat_count
FROM assignments JOIN item_codes i USING (item) JOIN spellings s USING (tag) LEFT JOIN user_codes u USING ("user")
ORDER BY ALL
"""
_CODED_PAIRS = """
SELECT i.code AS item, s.code AS specific, g.code AS general, coalesce(u.code, -1) AS "user", count
FROM pairs JOIN item_codes i USING (item) JOIN spellings s ON s.tag = specific JOIN spellings g ON g.tag = general
LEFT JOIN user_codes u USING ("user")
ORDER BY ALL
"""
_PAIR_TOTALS = "SELECT specific, general, sum(count)::BIGINT FROM pairs GROUP BY ALL ORDER BY ALL"


@dataclass(frozen=True)
class PairRecords:
    """Parallel arrays of submitted pairs, sorted by item and coded as the assignments are."""

    item: Integers
    specific: Integers
    general: Integers
    user: Integers
    count: Integers


@dataclass(frozen=True)
class Assignments:
    """Parallel arrays, sorted by item. Codes follow the order of the texts, never of the input."""

    spellings: list[str]
    spelling: Integers
    item: Integers
    user: Integers  # -1 where unknown
    count: Integers
    # Specific spelling, general spelling, and the number of submissions by different users or on different items.
    pairs: list[tuple[str, str, int]] = field(default_factory=list)
    records: PairRecords | None = None
    # With pairs: how often each row was given as a tag on its own, and not as the side of a pair.
    flat_count: Integers | None = None

    @property
    def items(self) -> int:
        return int(self.item.max(initial=-1)) + 1

    @property
    def users(self) -> int:
        return int(self.user.max(initial=-1)) + 1


def assignments_of(
    tags: Iterable[tuple[str | None, str, str]] = (), pairs: Iterable[tuple[str | None, str, str, str]] = ()
) -> Assignments:
    """Assignments with no store, from (user, item, tag) and (user, item, specific, general) rows."""
    import pyarrow as pa

    with duckdb.connect() as database:
        for view, sides, rows in (
            ("flat_rows", ["tag"], tags),
            ("pair_rows", ["specific", "general"], pairs),
        ):
            names = ["user", "item", *sides]
            records = [dict(zip(names, row, strict=True)) for row in rows]
            table = pa.Table.from_pylist(records, pa.schema(dict.fromkeys(names, pa.string())))
            database.from_arrow(table).project("*, 1 AS count").create(view)
        database.execute(
            "CREATE TABLE item_rows AS SELECT item, NULL AS title, NULL AS link "
            "FROM (SELECT item FROM flat_rows UNION SELECT item FROM pair_rows)"
        )
        return _coded(database.execute(_VIEWS))


def _coded(database: duckdb.DuckDBPyConnection) -> Assignments:
    database.execute(_CODES)
    spellings = [tag for (tag,) in database.sql("SELECT tag FROM spellings ORDER BY code").fetchall()]
    columns: dict[str, Any] = database.sql(_CODED).fetchnumpy()
    if not (pairs := database.sql(_PAIR_TOTALS).fetchall()):
        del columns["flat_count"]
        return Assignments(spellings, **columns)
    records: dict[str, Any] = database.sql(_CODED_PAIRS).fetchnumpy()
    return Assignments(spellings, **columns, pairs=pairs, records=PairRecords(**records))


def digest_of(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class RawData:
    """The batches under one folder, each named by a digest of what it holds."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def incoming(self) -> Iterator[Path]:
        """An empty folder to read a new batch into."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder, prefix="incoming-") as scratch:
            batch = Path(scratch) / "batch"
            batch.mkdir()
            yield batch

    def keep(self, incoming: Path) -> str:
        """Take a batch in, and return its name."""
        with self._connect([incoming]) as database:
            name = digest_of(database.sql(_DIGEST).fetchall())
        if not (self.folder / name).exists():
            for path in incoming.iterdir():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
            incoming.rename(self.folder / name)
        return name

    def discard_all_but(self, batches: Sequence[str], database: str) -> None:
        """Delete what `database` no longer needs, unless another database has used this folder too."""
        (self.folder / f"used-by-{digest_of(database)}").touch()
        shared = len(list(self.folder.glob("used-by-*"))) > 1
        for path in self.folder.iterdir():
            is_batch = not path.name.startswith(("incoming-", "spill"))
            if path.is_dir() and path.name not in batches and not (shared and is_batch):
                shutil.rmtree(path, ignore_errors=True)

    def holds(self, batches: Sequence[str]) -> bool:
        return all((self.folder / batch).is_dir() for batch in batches)

    def share_lost(self, old: Sequence[str], new: Sequence[str]) -> float:
        """The share of the old batches' item-tag pairs that the new ones lack."""
        with self.connect(old) as database, self.connect(new) as newer:
            database.register(
                "new_rows", newer.sql("SELECT item, tag FROM assignment_rows").to_arrow_reader()
            )
            return database.sql(_LOST).fetchall()[0][0]

    def connect(self, batches: Sequence[str]) -> duckdb.DuckDBPyConnection:
        """A database with the views `assignments`, `pairs` and `items` over these batches."""
        if not self.holds(batches):
            raise StoreError(
                f"The loaded tags are not in {self.folder.parent}; name the folder that they were "
                "loaded with (--store), or load them again."
            )
        return self._connect([self.folder / batch for batch in batches])

    def _connect(self, folders: list[Path]) -> duckdb.DuckDBPyConnection:
        database = duckdb.connect(config={"temp_directory": str(self.folder / "spill")})
        database.execute("SET enable_progress_bar = false")
        for view, name in (("flat_rows", "assignments"), ("item_rows", "items"), ("pair_rows", "pairs")):
            paths = [folder / f"{name}.parquet" for folder in folders]
            # DuckDB takes a path as a pattern. Only a batch with pairs has a file of them.
            if files := [glob.escape(str(path)) for path in paths if name != "pairs" or path.exists()]:
                database.read_parquet(files, hive_partitioning=False).create_view(view)
        database.execute(_VIEWS)
        return database

    def assignments(self, batches: Sequence[str]) -> Assignments:
        with self.connect(batches) as database:
            return _coded(database)

    def item_columns(self, batches: Sequence[str]) -> dict[str, list[str | None]]:
        """The `id`, `title` and `link` of each item, in the order of their codes."""
        with self.connect(batches) as database:
            items = database.sql("SELECT item AS id, title, link FROM items ORDER BY item")
            return items.to_arrow_table().to_pydict()
