"""Making a run the current ontology, in one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime

import orjson

from ontostore import progress
from ontostore.graph.archive import packed_draft
from ontostore.graph.database import Transaction
from ontostore.graph.draft import Draft
from ontostore.graph.ontology import edge_rows
from ontostore.graph.packing import packed_result
from ontostore.graph.queries import cypher, statements
from ontostore.graph.writer import Writer
from ontostore.model import Edge, Ontology, Result

# More edges than this are written before the switch, or deleted after it, so that the heap holds the switch.
EDGES_IN_SWITCH = 20_000

Show = Callable[[Transaction], object]


def next_run_id(writer: Writer) -> int:
    return writer.run("publish/next_run")[0]["id"]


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
        # A run that scored nothing shares the draft of the run that did.
        if draft:
            stored["draft"] = packed_draft(draft)
            draft_edges(writer, ontology.edges, run.id)

        def switch(transaction: Transaction) -> None:
            transaction.rows(
                cypher("publish/run"),
                run=record,
                result=stored,
                reused=None if draft else writer.state.run,
                generation=writer.generation,
            )
            make_current(transaction, writer, run.id, show, drafted=draft is not None)

        writer.switch(switch, run=run.id, previous_run=writer.state.run, base_iri=ontology.base_iri)
    writer.clear_leftovers()


def draft_edges(writer: Writer, edges: Sequence[Edge], run: int) -> None:
    """`show` then finds them there, and adds only those to concepts that decisions make."""
    if len(edges) > EDGES_IN_SWITCH:
        writer.run_slices(
            "draft/edges", len(edges), lambda rows: {"edges": edge_rows(edges[rows], run)}, "Writing edges"
        )


def clear_few_edges(transaction: Transaction) -> None:
    if transaction.rows(cypher("publish/count_edges"))[0]["edges"] <= EDGES_IN_SWITCH:
        transaction.rows(cypher("publish/clear_edges"))


def make_current(transaction: Transaction, writer: Writer, run: int, show: Show, *, drafted: bool) -> None:
    clear_few_edges(transaction)
    if not drafted:
        transaction.rows(cypher("publish/claim_edges"), run=run)
    for statement in statements("publish/switch") if drafted else ():
        transaction.rows(statement)
    show(transaction)
    transaction.rows(cypher("publish/mint"), generation=writer.generation)
