"""Reading a gold standard: SKOS or OWL, a table of children and parents, or ODP-style paths."""

import os
import re
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ontostore.errors import InputError
from ontostore.evaluation.taxonomy import Pair, Taxonomy
from ontostore.readers import ReadOptions
from ontostore.readers.column_names import positions
from ontostore.readers.formats import load_tables
from ontostore.readers.plain_tables import rows_of, tables_of
from ontostore.readers.sources import File, plain_files
from ontostore.readers.table import Ledger, Table
from ontostore.readers.text import text_of

if TYPE_CHECKING:
    from pandas import DataFrame
    from rdflib import Graph

    Gold: TypeAlias = str | Path | Taxonomy | DataFrame | Graph

_TURTLE = re.compile(r"^\s*(@?prefix|@?base)\s+\S*\s*<|^<\w+:[^>\s]*>\s", re.IGNORECASE | re.MULTILINE)
_XML = re.compile(r"\s*<(\?xml|!|(\w+:)?RDF\b)")
_CHILDREN = ("child", "narrower", "specific", "hyponym", "subclass")
_PARENTS = ("parent", "broader", "general", "hypernym", "superclass")
_FORMATS = (
    "give SKOS or OWL (RDF/XML or Turtle), a table of child and parent, or lines such as Top/Arts/Music"
)


def read_gold(source: "Gold") -> Taxonomy:
    from rdflib import Graph

    from ontostore.evaluation.gold_rdf import taxonomy_in

    if isinstance(source, Taxonomy):
        return source
    with tempfile.TemporaryDirectory() as scratch:
        if isinstance(source, Graph):
            gold = taxonomy_in(source)
        elif isinstance(source, str | os.PathLike):
            gold = _from_file(plain_files(source, Path(scratch))[0])
        else:
            gold = _from_table(tables_of(source, ReadOptions(), Path(scratch))[0])
    if not gold.pairs:
        name = source if isinstance(source, str | os.PathLike) else "The gold standard"
        raise InputError(f"{name} holds no hierarchy; {_FORMATS}.")
    return gold


def _from_file(file: File) -> Taxonomy:
    from ontostore.evaluation.gold_rdf import parsed, taxonomy_in

    if file.suffix in (".xlsx", ".xls", ".ods", ".parquet"):
        tables = load_tables(file, ReadOptions())
    else:
        text = text_of(file, None)
        head = text.head()
        if _XML.match(head) or _TURTLE.search(head) or file.suffix == ".ttl":
            return taxonomy_in(parsed(file, "xml" if _XML.match(head) else "turtle"))
        lines = [line for line in head.splitlines() if line.strip()]
        if "\t" not in head and 2 * sum("/" in line for line in lines) >= len(lines):
            return _from_paths([line.strip() for line in text.lines()])
        # Whether the first row is a header is plain from its words, and is not left to a guess.
        tables = load_tables(file, ReadOptions(header=False, separator="tab" if "\t" in head else None))
    return _from_table(tables[0]) if tables else Taxonomy.of_edges(())


def _from_paths(lines: list[str]) -> Taxonomy:
    paths = [[name.strip() for name in line.split("/") if name.strip()] for line in lines]
    # The Open Directory's root is no concept.
    paths = [path[1:] if path[:1] == ["Top"] else path for path in paths]
    edges = frozenset((child, parent) for path in paths for parent, child in pairwise(path))
    return Taxonomy(frozenset(name for path in paths for name in path), edges)


def _from_table(table: Table) -> Taxonomy:
    ledger = Ledger(table.name, skip_malformed=False, unit=table.unit)
    rows = [cells for _, cells in rows_of(table, range(len(table.columns)), ledger)]
    if table.has_header:
        rows.insert(0, table.columns)
    if len(table.columns) < 2 or not rows:
        return Taxonomy.of_edges(())

    def named(lower: tuple[str, ...], upper: tuple[str, ...]) -> list[Pair]:
        columns = positions(rows[0], lower)[:1] + positions(rows[0], upper)[:1]
        return _pairs(rows[1:], *columns) if len(columns) == 2 else []

    kinds, parts = named(_CHILDREN, _PARENTS), named(("part",), ("whole",))
    if not kinds and not parts and not positions(rows[0], (*_CHILDREN, *_PARENTS)):
        # SemEval's files number their rows.
        first = int(len(table.columns) == 3 and all(row[0].isdigit() for row in rows))
        kinds = _pairs(rows[table.has_header :], first, first + 1)
    return Taxonomy.of_edges(kinds, parts)


def _pairs(rows: list[list[str]], lower: int, upper: int) -> list[Pair]:
    return [(row[lower], row[upper]) for row in rows if row[lower] and row[upper]]
