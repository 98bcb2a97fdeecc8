"""A hierarchy by names, so that two from different sources can be compared."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from ontostore.evidence.grammar import singular
from ontostore.model import ROOT_ID, Ontology, Relation
from ontostore.names import normalised

# The narrower concept, and then the broader.
Pair = tuple[str, str]


@lru_cache(maxsize=2**20)
def name_of(label: str) -> str:
    """What labels are matched by: "Web_Browsers" gives "web browser"."""
    return singular(normalised(label))


@dataclass(frozen=True)
class Taxonomy:
    """The placed concepts, with no synthetic root. `edges` are IS-A or unlabelled; `parts` are HAS-A."""

    concepts: frozenset[str]
    edges: frozenset[Pair]
    parts: frozenset[Pair] = frozenset()
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, ontology: Ontology) -> Self:
        label = {concept.id: concept.label for concept in ontology.concepts}
        placed = {end for edge in ontology.edges for end in (edge.subject, edge.object)} - {ROOT_ID}

        def pairs(relation: Relation) -> frozenset[Pair]:
            edges = (edge for edge in ontology.edges if edge.relation is relation and edge.broader != ROOT_ID)
            return frozenset((label[edge.narrower], label[edge.broader]) for edge in edges)

        aliases = {concept.label: concept.aliases for concept in ontology.concepts if concept.id in placed}
        return cls(frozenset(aliases), pairs(Relation.IS_A), pairs(Relation.HAS_A), aliases)

    @classmethod
    def of_edges(cls, edges: Iterable[Pair], parts: Iterable[Pair] = ()) -> Self:
        kinds, wholes = frozenset(edges), frozenset(parts)
        return cls(frozenset(end for pair in kinds | wholes for end in pair), kinds, wholes)

    @property
    def pairs(self) -> frozenset[Pair]:
        return self.edges | self.parts

    def without_parts(self) -> "Taxonomy":
        """Without HAS-A edges, or the concepts that only they place."""
        in_parts, in_edges = ({end for pair in pairs for end in pair} for pairs in (self.parts, self.edges))
        return Taxonomy(self.concepts - (in_parts - in_edges), self.edges, aliases=self.aliases)

    def renamed(self, new_name: Callable[[str], str] = name_of) -> "Taxonomy":
        """Concepts that get one name are merged, which may make cycles."""
        name = {concept: new_name(concept) for concept in self.concepts}
        edges, parts = (frozenset((name[a], name[b]) for a, b in pairs) for pairs in (self.edges, self.parts))
        return Taxonomy(frozenset(name.values()), edges, parts)

    def name_in(self, gold: "Taxonomy", concept: str) -> str:
        """The normalised `gold`'s name for a concept, found by its label or else by a spelling."""
        names = [name_of(text) for text in (concept, *self.aliases.get(concept, ()))]
        return next((name for name in names if name in gold.concepts), names[0])

    def ancestors(self, concept: str) -> set[str]:
        return self._reached(self._upward, concept)

    def descendants(self, concept: str) -> set[str]:
        return self._reached(self._downward, concept)

    def subtree(self, root: str) -> "Taxonomy":
        kept = (self.descendants(root) | {root}) & self.concepts
        return Taxonomy(frozenset(kept), frozenset(pair for pair in self.edges if kept.issuperset(pair)))

    def _reached(self, graph: sparse.csr_array, concept: str) -> set[str]:
        if concept not in self.concepts:
            return set()
        found = breadth_first_order(graph, self._position[concept], return_predecessors=False)
        return set(self._names[found[1:]])

    @cached_property
    def _names(self) -> np.ndarray:
        return np.array(list(self._position), dtype=object)

    @cached_property
    def _position(self) -> dict[str, int]:
        return {concept: position for position, concept in enumerate(self.concepts)}

    @cached_property
    def _upward(self) -> sparse.csr_array:
        ends = np.array([self._position[end] for pair in self.edges for end in pair], np.int32)
        return sparse.csr_array(
            (np.ones(len(self.edges)), (ends[::2], ends[1::2])), (len(self.concepts),) * 2
        )

    @cached_property
    def _downward(self) -> sparse.csr_array:
        return self._upward.T.tocsr()
