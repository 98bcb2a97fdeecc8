"""`load` reads files or their contents, and checks what holds for every reading."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
import pytest

from ontostore.errors import InputError
from ontostore.readers import Reading, ReadOptions, read


@dataclass
class Loaded:
    reading: Reading
    rows: list[dict[str, Any]]
    items: dict[str, tuple[str | None, str | None]]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return sorted((row["item"], row["tag"]) for row in self.rows)

    @property
    def tags(self) -> list[str]:
        return sorted(row["tag"] for row in self.rows)

    @property
    def notes(self) -> str:
        return "\n".join(self.reading.notes)


@pytest.fixture(scope="session")
def load(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Loaded]:
    base = tmp_path_factory.mktemp("readers [1]")

    def load(*sources: Any, name: str = "tags.txt", **options: Any) -> Loaded:
        """Text and bytes are the contents of a file called `name`."""

        def as_source(source: Any) -> Any:
            if not isinstance(source, str | bytes) or source == "-":
                return source
            path = Path(tempfile.mkdtemp(dir=base)) / name
            path.write_bytes(source.encode() if isinstance(source, str) else source)
            return path

        folder = Path(tempfile.mkdtemp(dir=base))
        try:
            reading = read([as_source(source) for source in sources], ReadOptions(**options), folder)
        except InputError as error:
            assert "\n" not in str(error)
            assert not list(folder.iterdir())
            raise
        assert sorted(path.name for path in folder.iterdir()) == ["assignments.parquet", "items.parquet"]
        rows = pq.ParquetFile(folder / "assignments.parquet").read().to_pylist()
        items = pq.ParquetFile(folder / "items.parquet").read().to_pylist()
        assert reading.rows == reading.rows_kept + sum(reading.dropped.values())
        assert reading.assignments == len(rows)
        assert reading.tags == len({row["tag"] for row in rows})
        assert [item["item"] for item in items] == sorted({row["item"] for row in rows})
        assert all(row["count"] > 0 and row["tag"] == row["tag"].strip() != "" for row in rows)
        return Loaded(reading, rows, {item["item"]: (item["title"], item["link"]) for item in items})

    return load
