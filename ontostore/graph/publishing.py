"""Making a run the current ontology, in one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime
from functools import partial

import orjson

from ontostore import progress
from ontostore.graph.archive import packed_draft
from ontostore.graph.database import Transaction
from ontostore.graph.draft import Draft
from ontostore.graph.ontology import edge_rows
from ontostore.graph.packing import packed_result
from ontostore.graph.queries import cypher, statements
from ontostore.graph.quick_start import collector_paused
from ontostore.graph.revising import revision
from ontostore.graph.writer import Writer
from ontostore.model import Edge, Ontology, Result

# More edges than this are written before the switch, or deleted after it, so that the heap holds the switch.
EDGES_IN_SWITCH = 20_000

Show = Callable[[Transaction], object]


def next_run_id(writer: Writer) -> int:
    return writer.run("publish/next_run")[0]["id"]


@collector_paused()
def publish(
    writer: Writer, ontology: Ontology, result: Result, started: datetime, show: Show, draft: Draft | None
) -> None:
    """Record the run and `show` its ontology. Without a `draft`, it reuses the current concepts."""
    run = ontology.run
    record = asdict(run) | {
        "parameters": orjson.dumps(run.parameters).decode(),
        "started": started,
        "concepts": len(ontology.concepts),
        "edges": len(ontology.edges),
    }
    with progress.step("Publishing the ontology"):
        stored = packed_result(result, run.parameters["min_confidence"])
        concepts: Show = partial(claim_edges, run.id)
        # A run that scored nothing shares the draft of the run that did.
        if draft:
            stored["draft"] = packed_draft(draft)
            concepts = _prepared(writer, draft, ontology)

        def switch(transaction: Transaction) -> None:
            transaction.rows(
                cypher("publish/run"),
                run=record,
                result=stored,
                reused=None if draft else writer.state.run,
                generation=writer.generation,
            )
            make_current(transaction, writer, concepts, show)

        writer.switch(switch, run=run.id, previous_run=writer.state.run, base_iri=ontology.base_iri)
    writer.clear_leftovers()


def _prepared(writer: Writer, draft: Draft, ontology: Ontology) -> Show:
    """What makes the draft's concepts current: their difference from the graph's, or else a copy of their own."""
    few = len(ontology.edges) <= EDGES_IN_SWITCH and writer.database.read(_has_few_edges)
    if few and (revised := revision(writer, draft)):
        return revised
    draft.write()
    draft_edges(writer, ontology.edges, ontology.run.id)
    return promote_draft


def claim_edges(run: int, transaction: Transaction) -> None:
    transaction.rows(cypher("publish/claim_edges"), run=run)


def promote_draft(transaction: Transaction) -> None:
    for statement in statements("publish/switch"):
        transaction.rows(statement)


def draft_edges(writer: Writer, edges: Sequence[Edge], run: int) -> None:
    """`show` then finds them there, and adds only those to concepts that decisions make."""
    if len(edges) > EDGES_IN_SWITCH:
        writer.run_slices(
            "draft/edges", len(edges), lambda rows: {"edges": edge_rows(edges[rows], run)}, "Writing edges"
        )


def _has_few_edges(transaction: Transaction) -> bool:
    return transaction.rows(cypher("publish/count_edges"))[0]["edges"] <= EDGES_IN_SWITCH


def clear_few_edges(transaction: Transaction) -> None:
    if _has_few_edges(transaction):
        transaction.rows(cypher("publish/clear_edges"))


def make_current(transaction: Transaction, writer: Writer, concepts: Show, show: Show) -> None:
    """Put a run's own `concepts` in place, and then `show` them with the decisions and edges."""
    clear_few_edges(transaction)
    concepts(transaction)
    show(transaction)
    transaction.rows(cypher("publish/mint"), generation=writer.generation)
