"""Looking at the ontology."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ontostore.browse import lookup
from ontostore.browse.explain import Explanation, explain
from ontostore.browse.suggestions import Suggestions, suggestions
from ontostore.browse.tree import Tree, tree
from ontostore.graph.database import Database, Row
from ontostore.graph.item_links import item_links
from ontostore.graph.ontology import current_run
from ontostore.graph.state import State
from ontostore.graph.user_query import DEFAULT_TIMEOUT, read_only
from ontostore.store.base import Verbs, frame

if TYPE_CHECKING:
    from pandas import DataFrame


ITEM_COLUMNS = ["item", "title", "link", "count", "tags"]


class Browsing(Verbs):
    def tree(self, tag: str | None = None, *, depth: int | None = None) -> Tree:
        """The hierarchy below `tag`, or all of it with the unplaced concepts."""
        return self._site.read(lambda database, state: tree(database, tag, depth))

    def explain(self, tag: str, other: str | None = None) -> Explanation:
        """Why two tags are related or are not; or, for one tag, what became of it."""
        return self._site.read(
            lambda database, state: explain(database, current_run(database, state), tag, other)
        )

    def items(self, tag: str, *more: str, any_tag: bool = False, limit: int | None = None) -> "DataFrame":
        """The items that have every tag (or `any_tag`) or a kind of it, the most strongly tagged first."""
        return frame(self.item_rows(tag, *more, any_tag=any_tag, limit=limit), ITEM_COLUMNS)

    def item_rows(self, tag: str, *more: str, any_tag: bool = False, limit: int | None = None) -> list[Row]:
        def read(database: Database, state: State) -> list[Row]:
            ids = lookup.ids(database, (tag, *more))
            least = 1 if any_tag else len(ids)
            return item_links(database).ranked(ids, least, limit or state.items)

        return [row | {"tags": sorted(row["tags"])} for row in self._site.read(read)]

    def suggest(self, tag: str, *more: str, limit: int = 8) -> Suggestions:
        """Broader, narrower and related tags, with which to widen or narrow a search for items."""
        return self._site.read(lambda database, state: suggestions(database, (tag, *more), limit))

    def query(
        self, cypher: str, parameters: Mapping[str, Any] | None = None, *, timeout: float = DEFAULT_TIMEOUT
    ) -> "DataFrame":
        """Run Cypher that only reads."""
        columns, rows = self.query_rows(cypher, parameters, timeout=timeout)
        return frame(rows, columns)

    def query_rows(
        self, cypher: str, parameters: Mapping[str, Any] | None = None, *, timeout: float = DEFAULT_TIMEOUT
    ) -> tuple[list[str], list[Row]]:
        """The columns and rows of `query`, as plain Python values."""
        return self._site.read(
            lambda database, state: read_only(database, cypher, parameters or {}, timeout),
            needs_ontology=False,
        )
