"""Writing items and their tags to the graph."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from ontostore import progress
from ontostore.graph.database import Transaction
from ontostore.graph.queries import statements
from ontostore.graph.writer import Writer
from ontostore.names import normalised
from ontostore.raw import Assignments, RawData

BATCH_ASSIGNMENTS = 50_000


def load_graph(writer: Writer, raw: RawData, batches: Sequence[str]) -> None:
    """Replace the graph's items and spellings with those of `batches`."""
    data = raw.assignments(batches)
    _write_spellings(writer, data.spellings)
    _write_items(writer, data, raw.item_columns(batches))

    def promote(transaction: Transaction) -> None:
        for statement in statements("load/switch"):
            transaction.rows(statement)

    with progress.step("Making the new data current"):
        writer.switch(promote, batches=list(batches), assignments=len(data.item))
    writer.clear_leftovers()


def _write_spellings(writer: Writer, spellings: list[str]) -> None:
    codes = {text: code for code, text in enumerate(spellings)}
    columns: dict[str, list[Any]] = {
        "code": list(codes.values()),
        "text": spellings,
        "name": list(map(normalised, spellings)),
    }
    writer.run_batches("load/spellings", columns, "Writing tags")
    tags = writer.run("load/aliases")
    known = [(codes[alias], tag["id"]) for tag in tags for alias in tag["aliases"] if alias in codes]
    links = {"code": [code for code, _ in known], "id": [tag for _, tag in known]}
    writer.run_batches("load/spells", links, "Joining tags to concepts")


def _write_items(writer: Writer, data: Assignments, items: dict[str, list[str | None]]) -> None:
    tagged = sparse.csr_array((data.count, (data.item, data.spelling)))
    cuts = np.searchsorted(tagged.indptr, np.arange(0, tagged.nnz, BATCH_ASSIGNMENTS))
    bounds = np.unique([*cuts, data.items])
    with progress.step("Writing items", data.items) as advance:
        for first, end in zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True):
            batch = tagged[first:end]
            codes, positions = np.unique(batch.indices, return_inverse=True)
            writer.run(
                "load/items",
                codes=codes.tolist(),
                start=batch.indptr.tolist(),
                position=positions.tolist(),
                count=batch.data.tolist(),
                **{name: column[first:end] for name, column in items.items()},
            )
            advance(end - first)
