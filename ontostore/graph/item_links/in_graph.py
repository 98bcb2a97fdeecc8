"""Item links read from (:Item)-[:TAGGED]->(:Spelling). `ItemLinks` says what each method returns."""

from collections.abc import Iterable, Sequence

from ontostore.graph.database import Database, Row, Transaction
from ontostore.graph.ontology import select, select_many


class InGraph:
    def __init__(self, graph: Database | Transaction) -> None:
        self._graph = graph

    def ranked(self, ids: Sequence[str], least: int, limit: int) -> list[Row]:
        return [
            {"item": item, "title": title, "link": link, "count": count, "tags": tags}
            for item, title, link, count, tags in select_many(
                self._graph, "items/ranked", ids=ids, least=least, limit=limit
            )
        ]

    def examples(self, pairs: Sequence[Row], most: int) -> dict[str, list[Row]]:
        rows = select(self._graph, "items/examples", pairs=pairs, most=most)
        return {row["key"]: row["items"] for row in rows}

    def counts(self, groups: Sequence[Row]) -> list[Row]:
        return select(self._graph, "items/counts", groups=groups)

    def shared(self, rarer: Row, commoner: Row) -> int:
        return select(self._graph, "items/shared", first=rarer["id"], second=commoner["id"])[0]["items"]

    def together(self, id: str) -> list[Row]:
        return select(self._graph, "items/together", id=id)[0]["others"]

    def tagged(self) -> Iterable[tuple[str, list[str]]]:
        return [(row["id"], row["spellings"]) for row in select(self._graph, "items/tagged")]

    def postings(self) -> tuple[list[Row], int]:
        return select(self._graph, "items/postings"), 1

    def details(self, items: Sequence[str]) -> list[Row]:
        return select(self._graph, "items/details", ids=items)

    def most_tagged(self, limit: int) -> list[Row]:
        return select(self._graph, "items/to_tag", limit=limit)

    def spellings(self, name: str) -> list[str]:
        return sorted(select(self._graph, "items/spellings", name=name)[0]["texts"])
