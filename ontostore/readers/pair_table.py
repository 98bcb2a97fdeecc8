"""One table of tag pairs."""

from collections.abc import Callable, Iterator
from itertools import islice

import pyarrow as pa

from ontostore.errors import InputError
from ontostore.readers import column_names as names
from ontostore.readers import limits
from ontostore.readers.ids import canonical_id
from ontostore.readers.options import NONE, ReadOptions, separator_name
from ontostore.readers.plain_tables import rows_of
from ontostore.readers.report import SAMPLE_SIZE, FileReading, SampleRow
from ontostore.readers.table import BATCH_ROWS, Ledger, Table, listed

PAIRS = pa.schema(dict.fromkeys(("user", "item", "specific", "general"), pa.string()) | {"count": pa.int64()})

_ROLES = {
    "user": (*names.USERS, "participant", "participantid"),
    "item": names.ITEMS,
    "specific": ("specific", "specifictag", "child", "narrower", "tag"),
    "general": ("general", "generaltag", "parent", "broader"),
}


def read_pair_table(
    table: Table, options: ReadOptions, ledger: Ledger, write: Callable[[pa.Table], None]
) -> FileReading:
    roles = _roles(table, options)
    records = _records(table, roles, ledger)
    sample: list[SampleRow] = []
    kept = 0
    while batch := list(islice(records, BATCH_ROWS)):
        write(
            pa.Table.from_pylist(
                [record | {"user": record.get("user") or None, "count": 1} for record in batch], PAIRS
            )
        )
        kept += len(batch)
        sample = sample or [
            SampleRow(record["item"], [record["specific"], record["general"]], record.get("user"))
            for record in batch[:SAMPLE_SIZE]
        ]
    return FileReading(
        name=table.name,
        format=f"{table.format} (tag pairs)",
        columns={"item": "(row number)"} | {role: table.columns[at] for role, at in roles.items()},
        rows=kept + ledger.dropped.total(),
        assignments=2 * kept,
        sample=sample,
        encoding=table.encoding,
        separator=table.separator and separator_name(table.separator),
    )


def _roles(table: Table, options: ReadOptions) -> dict[str, int]:
    """Columns by name or, with no header, in the order of the roles: the last two are the pair."""
    width = len(table.columns)
    if not table.has_header and 2 <= width <= len(_ROLES):
        roles = dict(zip(list(_ROLES)[-width:], range(width), strict=True))
    else:
        roles = {role: at[0] for role, keys in _ROLES.items() if (at := names.positions(table.columns, keys))}
    for role, given in (("user", options.user), ("item", options.item)):
        if given == NONE:
            roles.pop(role, None)
        elif given:
            roles[role] = _position(table, given, role)
    if not {"specific", "general"} <= roles.keys():
        raise InputError(
            f"{table.name} has the columns {listed(table.columns)}. For --pairs, head them user, item, "
            "specific and general; the first two may be left out."
        )
    return roles


def _position(table: Table, given: str, role: str) -> int:
    if found := names.positions(table.columns, [names.key_of(given)]):
        return found[0]
    if given.isdecimal() and 1 <= int(given) <= len(table.columns):
        return int(given) - 1
    raise InputError(f"{table.name} has no column {given!r}. Give --{role} one of {listed(table.columns)}.")


def _records(table: Table, roles: dict[str, int], ledger: Ledger) -> Iterator[dict[str, str]]:
    prefix = table.name.rpartition("/")[2]
    for line, cells in rows_of(table, list(roles.values()), ledger):
        record = {"item": f"{prefix}:{line}"} | dict(zip(roles, cells, strict=True))
        ids = {role: canonical_id(record[role]) for role in ("user", "item") if role in record}
        sides = record["specific"], record["general"]
        if not any(cells):
            ledger.drop("blank row")
        elif not all(sides):
            ledger.drop("pair with an empty side")
        elif sides[0].casefold() == sides[1].casefold():
            ledger.drop("pair of a tag with itself")
        elif not record["item"]:
            ledger.drop("no item")
        elif max(map(len, sides)) > limits.TAG_LENGTH or any(
            len(id.encode()) > limits.ID_BYTES for id in ids.values()
        ):
            ledger.malformed(line, "a cell is too long for a tag or an id")
        else:
            yield record | ids
