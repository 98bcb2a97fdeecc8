"""The nodes that cannot be made again from anything else: runs, results, decisions, releases and ids."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from ontostore.graph.database import Database, Row, Transaction
from ontostore.graph.ontology import select
from ontostore.graph.publishing import clear_few_edges
from ontostore.graph.queries import statements
from ontostore.graph.writer import Writer

_TIMES = ("started", "finished")


def records(database: Database) -> Iterator[tuple[str, Row]]:
    """The label and properties of each. Those with packed data are read one at a time."""
    for row in select(database, "backup/records"):
        label, facts = row["label"], row["facts"]
        if label == "Run":
            yield label, facts | {name: facts[name].to_native().isoformat() for name in _TIMES}
            yield "RunResult", select(database, "backup/result", id=facts["id"])[0]["facts"]
        elif label == "Release":
            yield label, facts | select(database, "history/release", name=facts["name"])[0]
        else:
            yield label, facts


def draft_records(writer: Writer, label: str, nodes: Sequence[Row]) -> None:
    if label == "Run":
        nodes = [facts | {name: datetime.fromisoformat(facts[name]) for name in _TIMES} for facts in nodes]
    writer.run_batches(
        "backup/draft", {"nodes": [facts | {"kind": label} for facts in nodes]}, "Writing history"
    )


def retire_all(writer: Writer, base_iri: str) -> None:
    def switch(transaction: Transaction) -> None:
        clear_few_edges(transaction)
        for statement in statements("backup/retire"):
            transaction.rows(statement)

    cleared = ("batches", "assignments", "items", "links_in_files", "run", "previous_run")
    writer.switch(switch, base_iri=base_iri, **dict.fromkeys(cleared))


def promote_records(transaction: Transaction) -> None:
    for statement in statements("backup/promote"):
        transaction.rows(statement)
