"""Counts and CO_OCCURS for concepts whose spellings have changed. Neither can be added up or shared out."""

from collections.abc import Sequence
from heapq import nlargest

from ontostore.graph.database import Row, Transaction
from ontostore.graph.item_links import item_links
from ontostore.graph.queries import cypher, statements

NEIGHBOURS = 10


def recount_pairs(transaction: Transaction, tags: Sequence[Row]) -> None:
    """The run's own pairs are parked while either end is regrouped, so that an undo brings them back."""
    ids = [tag["id"] for tag in tags]
    if not ids:
        return
    links = item_links(transaction)
    if groups := [tag for tag in tags if tag["regrouped"]]:
        transaction.rows(cypher("show/set_counts"), counts=links.counts(groups))
    former = {row["id"]: row["partners"] for row in transaction.rows(cypher("show/recounted"), ids=ids)}
    for statement in statements("show/park_pairs"):
        transaction.rows(statement, ids=ids)

    pairs: dict[frozenset[str], Row] = {}
    for tag in transaction.rows(cypher("show/parked"), ids=ids):
        partners = {*tag["partners"], *former[tag["id"]]}
        if not partners and not tag["regrouped"]:
            continue
        rows = links.together(tag["id"])
        chosen = [row for row in rows if row["id"] in partners and (tag["regrouped"] or row["regrouped"])]
        if tag["regrouped"]:
            chosen += nlargest(NEIGHBOURS, rows, key=lambda row: (_overlap(tag, row), row["id"]))
        for row in chosen:
            rarer, commoner = sorted((tag, row), key=lambda end: (end["count"], end["id"]))
            pair = {"rarer": rarer["id"], "commoner": commoner["id"], "count": row["together"]}
            pairs[frozenset((tag["id"], row["id"]))] = pair
    if pairs:
        transaction.rows(cypher("show/pairs"), pairs=list(pairs.values()))


def _overlap(tag: Row, other: Row) -> float:
    return other["together"] / max(tag["count"], tag["count"] + other["count"] - other["together"], 1)
