"""What was read, and how."""

from dataclasses import asdict, dataclass, field
from typing import Any

SAMPLE_SIZE = 5
COMMONEST_TAGS = 15


@dataclass(frozen=True, slots=True)
class SampleRow:
    item: str
    tags: list[str]
    user: str | None = None
    title: str | None = None


@dataclass(frozen=True, slots=True)
class FileReading:
    """One file, archive member or sheet. `columns` maps a role, such as item, to the column chosen."""

    name: str
    format: str
    columns: dict[str, str]
    rows: int
    assignments: int
    sample: list[SampleRow] = field(default_factory=list)
    encoding: str | None = None
    separator: str | None = None
    tag_separator: str | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """Totals before any cleaning. `rows` equals `rows_kept` plus the counts in `dropped`."""

    items: int
    tags: int
    assignments: int
    users: int
    rows: int
    rows_kept: int
    dropped: dict[str, int]
    notes: list[str]
    files: list[FileReading]
    commonest_tags: dict[str, int]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
