"""Which items carry which tags. The graph holds that for most sites, and the raw files for large ones."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from ontostore.graph.database import Database, Row, Transaction
from ontostore.graph.item_links.in_graph import InGraph
from ontostore.graph.state import state_in


class ItemLinks(Protocol):
    """An id is that of a current concept. Items are ordered by their ids where nothing else decides."""

    def ranked(self, ids: Sequence[str], least: int, limit: int) -> list[Row]:
        """The items with `least` of these concepts or their kinds: item, title, link, count and tags."""

    def examples(self, pairs: Sequence[Row], most: int) -> dict[str, list[Row]]:
        """For each pair's `key`, items with one of its `own` spellings, first those with one of the `others`."""

    def counts(self, groups: Sequence[Row]) -> list[Row]:
        """For each group's `id`, the number of `items` with any of its `aliases`."""

    def shared(self, rarer: Row, commoner: Row) -> int:
        """How many items carry both concepts, each given with its `id` and `aliases`."""

    def together(self, id: str) -> list[Row]:
        """Each concept that shares items with this one: id, count, regrouped, and how many `together`."""

    def tagged(self) -> Iterable[tuple[str, list[str]]]:
        """Every item with its spellings."""

    def postings(self) -> tuple[list[Row], int]:
        """Each spelling's `text`, `items` and `counts`, and how many items each of those stands for."""

    def details(self, items: Sequence[str]) -> list[Row]:
        """The id, title and link of each."""

    def most_tagged(self, limit: int) -> list[Row]:
        """The item, title and link of those that have a title."""

    def spellings(self, name: str) -> list[str]:
        """The loaded spellings with this normalised name, sorted."""


def item_links(source: Database | Transaction) -> ItemLinks:
    state = source.read(state_in)
    if not state.links_in_files:
        return InGraph(source)
    # Imported here, so that browsing a site of the usual size does not wait for DuckDB.
    from ontostore.graph.item_links.in_files import InFiles

    return InFiles(source, state)
