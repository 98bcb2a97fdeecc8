"""Making a run the current ontology, in one transaction."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime

import orjson

from ontostore import progress
from ontostore.graph.archive import packed_draft
from ontostore.graph.database import Transaction
from ontostore.graph.packing import packed_result
from ontostore.graph.queries import cypher, statements
from ontostore.graph.writer import Writer
from ontostore.model import Ontology, Result

Show = Callable[[Transaction], object]


def next_run_id(writer: Writer) -> int:
    return writer.run("publish/next_run")[0]["id"]


def publish(
    writer: Writer, ontology: Ontology, result: Result, started: datetime, show: Show, *, drafted: bool
) -> None:
    """Record the run and `show` its ontology. Unless `drafted`, it reuses the current concepts."""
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
        stored |= {"draft": packed_draft(writer)} if drafted else {}

        def switch(transaction: Transaction) -> None:
            transaction.rows(
                cypher("publish/run"),
                run=record,
                result=stored,
                reused=None if drafted else writer.state.run,
                generation=writer.generation,
            )
            make_current(transaction, writer, show, drafted=drafted)

        writer.switch(switch, run=run.id, previous_run=writer.state.run, base_iri=ontology.base_iri)
    writer.clear_leftovers()


def make_current(transaction: Transaction, writer: Writer, show: Show, *, drafted: bool) -> None:
    transaction.rows(cypher("publish/clear_edges"))
    for statement in statements("publish/switch") if drafted else ():
        transaction.rows(statement)
    show(transaction)
    transaction.rows(cypher("publish/mint"), generation=writer.generation)
