"""Quick, paged views of the ontology, as the web page shows them. Concepts are named by id.

The first call reads the ontology and its items into memory; later ones read again only what has changed.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from ontostore.graph.database import Database, Row
from ontostore.graph.ontology import current_ontology
from ontostore.graph.state import State, settled_state
from ontostore.store.base import Verbs

if TYPE_CHECKING:
    from ontostore.browse.atlas import Atlas, AtlasCache
    from ontostore.browse.concept_page import ConceptPage, Matches
    from ontostore.browse.console import Drawing, Example
    from ontostore.browse.item_search import ItemPage
    from ontostore.browse.levels import Level, Order, Overview
    from ontostore.browse.pair_page import PairPage
    from ontostore.model import Edge, Ontology

T = TypeVar("T")


class Exploring(Verbs):
    def overview(self) -> "Overview":
        """The current run, and how many concepts, edges and items there are."""
        from ontostore.browse.levels import overview

        return self._recall(overview)

    def search(self, text: str, *, limit: int = 10) -> "Matches":
        """The concepts with `text` in a label or alias, in any case and accent; failing those, near misses."""
        from ontostore.browse.concept_page import matches

        return self._recall(lambda atlas: matches(atlas, text, limit))

    def level(
        self,
        parent: str | None = None,
        *,
        unplaced: bool = False,
        order: "Order" = "items",
        offset: int = 0,
        limit: int = 100,
        including: str | None = None,
    ) -> "Level":
        """The kinds and parts of `parent`; without one, the top concepts or those that are `unplaced`.

        The concept `including` is added at the end if it would come on a later page.
        """
        from ontostore.browse import levels

        def read(atlas: "Atlas") -> "Level":
            entries: list[tuple[str, Edge | None]]
            if parent is None:
                entries = [(id, None) for id in (atlas.unplaced if unplaced else atlas.tops)]
            else:
                entries = [(edge.narrower, edge) for edge in atlas.below(atlas.require(parent))]
            return levels.level(atlas, entries, order, slice(offset, offset + limit), including)

        return self._recall(read)

    def concept(self, id: str) -> "ConceptPage":
        """A concept with its paths from the top, neighbours, aliases and related tags."""
        from ontostore.browse.concept_page import concept_page

        return self._recall(lambda atlas: concept_page(atlas, id))

    def pair(self, narrower: str, broader: str) -> "PairPage":
        """The edge from one concept up to another, if there is one, and the items that they share."""
        from ontostore.browse.pair_page import pair_page

        return self._explore(lambda database, atlas: pair_page(database, atlas, narrower, broader))

    def item_page(self, *ids: str, offset: int = 0, limit: int = 20) -> "ItemPage":
        """Some of the items that have every concept or a kind of it, and ways to narrow or broaden that."""
        from ontostore.browse.item_search import item_page

        page = slice(offset, offset + limit)
        return self._explore(lambda database, atlas: item_page(database, atlas, ids, page))

    def example_queries(self) -> "list[Example]":
        """The shipped Cypher examples, naming tags of this site."""
        from ontostore.browse.console import examples

        return self._recall(examples)

    def drawing(self, rows: Sequence[Row]) -> "Drawing":
        """The rows of `query_rows` as nodes and edges."""
        from ontostore.browse.console import drawing

        return self._recall(lambda atlas: drawing(atlas, rows))

    @cached_property
    def _atlases(self) -> "AtlasCache":
        from ontostore.browse.atlas import AtlasCache

        return AtlasCache()

    def _current(self, database: Database, state: State) -> "Ontology":
        """From the atlas, if this process keeps one anyway."""
        if "_atlases" in vars(self):
            return self._atlases.of(database, state).ontology
        return current_ontology(database, state)

    def _explore(self, view: "Callable[[Database, Atlas], T]") -> T:
        return self._site.read(lambda database, state: view(database, self._atlases.of(database, state)))

    def _recall(self, view: "Callable[[Atlas], T]") -> T:
        """For a view that needs no query. An atlas is whole if its state is still current after it was made."""
        atlas = self._atlases.latest
        if atlas and self._site.has_data() and atlas.state == settled_state(self._site.database()):
            return view(atlas)
        return self._explore(lambda database, atlas: view(atlas))
