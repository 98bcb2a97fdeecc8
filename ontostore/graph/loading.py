"""Writing items and their tags to the graph."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from ontostore import progress
from ontostore.graph.database import Transaction
from ontostore.graph.item_links.room import nodes_in_one_switch, room_in, size_of
from ontostore.graph.queries import statements
from ontostore.graph.writer import Writer
from ontostore.names import normalised
from ontostore.raw import Assignments, RawData

BATCH_ASSIGNMENTS = 50_000


def load_graph(writer: Writer, raw: RawData, batches: Sequence[str]) -> None:
    """Make `batches` the loaded data: with its items and spellings in the graph, if there is room."""
    size = size_of(raw, batches, room_in(writer.database))
    loaded = {"batches": list(batches), "assignments": size.assignments, "items": size.items}
    if not size.fits:
        writer.switch(_statements("load/retire"), **loaded, links_in_files=True)
        writer.clear_leftovers()
        return
    data = raw.assignments(batches)
    loaded["assignments"] = len(data.item)
    _write_spellings(writer, data.spellings)
    _write_items(writer, data, raw.item_columns(batches))
    with progress.step("Making the new data current"):
        old = writer.run("load/count_nodes")[0]["nodes"]
        if old and old + size.items + len(data.spellings) > nodes_in_one_switch(writer.database):
            # Old and new do not fit one transaction, so the new data is whole in its files in between.
            writer.switch(_statements("load/retire"), **loaded, links_in_files=True)
        writer.switch(_statements("load/retire", "load/promote"), **loaded, links_in_files=False)
    writer.clear_leftovers()


def _statements(*names: str) -> Callable[[Transaction], object]:
    return lambda transaction: [transaction.rows(each) for name in names for each in statements(name)]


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
