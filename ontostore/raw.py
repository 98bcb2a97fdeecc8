"""The assignments as loaded: immutable Parquet batches in the store folder."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from ontostore.errors import StoreError

Integers = NDArray[np.integer[Any]]

# A user gives a tag to an item once; rows with no user stand for different people.
_VIEWS = """
CREATE VIEW assignments AS
SELECT "user", item, tag, (CASE WHEN "user" IS NULL THEN sum(count) ELSE max(count) END)::BIGINT AS count
FROM assignment_rows GROUP BY "user", item, tag;
CREATE VIEW items AS SELECT item, min(title) AS title, min(link) AS link FROM item_rows GROUP BY item;
"""
_DIGEST = """
SELECT count(*), sum(md5_number_lower(concat_ws(chr(31), coalesce("user", ''), item, tag, count)))
FROM assignments
UNION ALL
SELECT count(*), sum(md5_number_lower(concat_ws(chr(31), item, coalesce(title, ''), link))) FROM items
ORDER BY ALL
"""
_LOST = """
SELECT (SELECT count(*) FROM (SELECT item, tag FROM assignment_rows EXCEPT SELECT item, tag FROM new_rows))
       / count(DISTINCT (item, tag))
FROM assignment_rows
"""
_CODED = """
WITH item_codes AS (SELECT item, (row_number() OVER (ORDER BY item) - 1)::INTEGER AS code FROM items),
     user_codes AS (SELECT "user", (row_number() OVER (ORDER BY "user") - 1)::INTEGER AS code
                    FROM (SELECT DISTINCT "user" FROM assignment_rows WHERE "user" IS NOT NULL))
SELECT i.code AS item, s.code AS spelling, coalesce(u.code, -1) AS "user", count
FROM assignments JOIN item_codes i USING (item) JOIN spellings s USING (tag) LEFT JOIN user_codes u USING ("user")
ORDER BY ALL
"""


@dataclass(frozen=True)
class Assignments:
    """Parallel arrays, sorted by item. Codes follow the order of the texts, never of the input."""

    spellings: list[str]
    spelling: Integers
    item: Integers
    user: Integers  # -1 where unknown
    count: Integers

    @property
    def items(self) -> int:
        return int(self.item.max(initial=-1)) + 1

    @property
    def users(self) -> int:
        return int(self.user.max(initial=-1)) + 1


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

    def discard_all_but(self, batches: Sequence[str]) -> None:
        for path in self.folder.iterdir():
            if path.name not in batches:
                shutil.rmtree(path, ignore_errors=True)

    def holds(self, batches: Sequence[str]) -> bool:
        return all((self.folder / batch).is_dir() for batch in batches)

    def share_lost(self, old: Sequence[str], new: Sequence[str]) -> float:
        """The share of the old batches' item-tag pairs that the new ones lack."""
        files = [str(self.folder / batch / "assignments.parquet") for batch in new]
        with self.connect(old) as database:
            database.read_parquet(files).create_view("new_rows")
            return database.sql(_LOST).fetchall()[0][0]

    def connect(self, batches: Sequence[str]) -> duckdb.DuckDBPyConnection:
        """A database with the views `assignments` and `items` over these batches."""
        if not self.holds(batches):
            raise StoreError(
                f"The loaded tags are not in {self.folder.parent}; name the folder that they were "
                "loaded with (--store), or load them again."
            )
        return self._connect([self.folder / batch for batch in batches])

    def _connect(self, folders: list[Path]) -> duckdb.DuckDBPyConnection:
        database = duckdb.connect(config={"temp_directory": str(self.folder / "spill")})
        database.execute("SET enable_progress_bar = false")
        for view, file in (("assignment_rows", "assignments.parquet"), ("item_rows", "items.parquet")):
            database.read_parquet([str(folder / file) for folder in folders]).create_view(view)
        database.execute(_VIEWS)
        return database

    def assignments(self, batches: Sequence[str]) -> Assignments:
        with self.connect(batches) as database:
            database.execute(
                "CREATE TABLE spellings AS SELECT tag, (row_number() OVER (ORDER BY tag) - 1)::INTEGER AS code "
                "FROM (SELECT DISTINCT tag FROM assignment_rows)"
            )
            spellings = [tag for (tag,) in database.sql("SELECT tag FROM spellings ORDER BY code").fetchall()]
            columns: dict[str, Any] = database.sql(_CODED).fetchnumpy()
        return Assignments(spellings, **columns)

    def item_columns(self, batches: Sequence[str]) -> dict[str, list[str | None]]:
        """The `id`, `title` and `link` of each item, in the order of their codes."""
        with self.connect(batches) as database:
            items = database.sql("SELECT item AS id, title, link FROM items ORDER BY item")
            return items.to_arrow_table().to_pydict()
