"""Making a run the current ontology, in one transaction."""

from dataclasses import asdict
from datetime import datetime

import orjson

from ontostore import progress
from ontostore.graph.database import Transaction
from ontostore.graph.ontology import packed, properties_of
from ontostore.graph.queries import cypher, statements
from ontostore.graph.writer import Writer
from ontostore.model import Ontology, Result


def next_run_id(writer: Writer) -> int:
    return writer.run("publish/next_run")[0]["id"]


def publish(writer: Writer, ontology: Ontology, result: Result, started: datetime, *, drafted: bool) -> None:
    """Record the run and show its ontology. Unless `drafted`, it reuses the current concepts."""
    run = ontology.run
    record = asdict(run) | {"parameters": orjson.dumps(run.parameters).decode(), "started": started}
    data = packed(result)

    def switch(transaction: Transaction) -> None:
        transaction.rows(cypher("publish/clear_edges"))
        for statement in statements("publish/switch") if drafted else ():
            transaction.rows(statement)
        _show(transaction, ontology)
        transaction.rows(cypher("publish/run"), run=record, data=data, generation=writer.generation)
        transaction.rows(cypher("publish/mint"), run=run.id, generation=writer.generation)

    with progress.step("Publishing the ontology"):
        writer.switch(switch, run=run.id, base_iri=ontology.base_iri)
    writer.clear_leftovers()


def _show(transaction: Transaction, ontology: Ontology) -> None:
    groups = [concept.id for concept in ontology.concepts if concept.synthetic]
    for statement in statements("publish/groups"):
        transaction.rows(statement, groups=groups)
    edges = [
        {
            "subject": edge.subject,
            "relation": edge.relation.value,
            "object": edge.object,
            "facts": properties_of(edge),
        }
        for edge in ontology.edges
    ]
    transaction.rows(cypher("publish/edges"), edges=edges, run=ontology.run.id)
