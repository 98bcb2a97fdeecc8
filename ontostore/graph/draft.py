"""A run's work in progress: the concepts that its stages read, and the verdicts that they write."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from ontostore.graph.database import Row
from ontostore.graph.minting import minted
from ontostore.graph.ontology import proposal_facts
from ontostore.graph.set_aside import write_set_aside
from ontostore.graph.writer import Writer
from ontostore.model import Concept, Edge, Evidence, Relation, Term
from ontostore.raw import Integers

Candidate = tuple[str, str, Evidence]  # both ends, and the facts


class Draft:
    """Nothing is written until a stage asks for the `writer`, or the run is published.

    A run that needed no Cypher can then be published as its difference from the current one.
    """

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._held: list[Callable[[], None]] = []
        self.is_written = False
        self.concepts: list[Concept] = []
        self.tags: list[Row] = []
        self.reasons: dict[str, str] = {}
        self.cooccurrences: list[tuple[Sequence[str], Integers, Integers, Integers]] = []
        self._proposals: list[Edge] = []
        self._candidates: list[Candidate] = []

    @property
    def writer(self) -> Writer:
        """For Cypher on the draft, which the graph then holds."""
        self.write()
        return self._writer

    def write(self) -> None:
        self.is_written = True
        while self._held:
            self._held.pop(0)()

    def _hold(self, query: str, total: int, parameters: Callable[[slice], Row], description: str) -> None:
        self._held.append(partial(self._writer.run_slices, query, total, parameters, description))

    @cached_property
    def _remembered(self) -> dict[str, Row]:
        return {row["id"]: row for row in self._writer.run("draft/minted")[0]["minted"]}

    def add_tags(self, terms: Sequence[Term]) -> list[str]:
        """Make a concept of each term, and return their ids."""
        concepts = minted(terms, self._remembered)
        self.concepts += concepts
        tags = [
            {
                "id": concept.id,
                "label": concept.label,
                "name": term.name,
                "aliases": list(concept.aliases),
                "alias_reasons": [term.aliases[alias] for alias in concept.aliases],
                "count": int(concept.count),
                "synthetic": concept.synthetic,
            }
            for term, concept in zip(terms, concepts, strict=True)
        ]
        self.add_rows(tags)
        return [concept.id for concept in concepts]

    def add_rows(self, tags: Sequence[Row]) -> None:
        self.tags += tags
        self._hold("draft/tags", len(tags), lambda rows: {"tags": tags[rows]}, "Writing concepts")

    def set_aside(self, reasons: Mapping[str, str]) -> None:
        self.reasons |= write_set_aside(self._writer, reasons)

    def add_cooccurrences(
        self, ids: Sequence[str], rarer: Integers, commoner: Integers, count: Integers
    ) -> None:
        """Pairs, given as positions in `ids`."""
        self.cooccurrences.append((ids, rarer, commoner, count))

        def batch(rows: slice) -> dict[str, Any]:
            used, ends = np.unique(np.stack([rarer[rows], commoner[rows]]), return_inverse=True)
            first, second = ends.reshape(2, -1).tolist()
            return {
                "ids": [ids[i] for i in used],
                "first": first,
                "second": second,
                "count": count[rows].tolist(),
            }

        self._hold("draft/cooccurrences", len(count), batch, "Writing co-occurrences")

    def record(self, verdicts: Sequence[Row]) -> None:
        """Add `facts` to the candidate pair of `first` and `second`."""
        self.writer.run_batches("stages/record", {"verdicts": verdicts}, "Writing verdicts")

    def add_candidates(self, candidates: Iterable[Candidate]) -> None:
        """Pairs that are settled already: their facts have `decided_by` and any `refusal`."""
        pairs = [(first, second, _plain(facts)) for first, second, facts in candidates]
        self._candidates += pairs
        self._hold("draft/candidates", len(pairs), lambda rows: {"pairs": pairs[rows]}, "Writing verdicts")

    def candidates(self) -> list[Candidate]:
        """With those that stages made in Cypher."""
        return (
            self.writer.run("history/draft_candidates")[0]["candidates"]
            if self.is_written
            else self._candidates
        )

    def propose(self, edges: Iterable[Edge]) -> None:
        """Earlier edges take precedence where two would make a cycle."""
        ids = {tag["id"] for tag in self.tags}
        added = [_as_stored(edge) for edge in edges if edge.subject in ids and edge.object in ids]
        self._proposals += added

        def batch(rows: slice) -> Row:
            return {
                "edges": [
                    {"subject": e.subject, "object": e.object, "facts": proposal_facts(e)}
                    for e in added[rows]
                ]
            }

        self._hold("draft/propose", len(added), batch, "Writing proposed edges")

    def proposals(self) -> list[Edge]:
        """In order of precedence."""
        return list(self._proposals)


def _as_stored(edge: Edge) -> Edge:
    true_part = edge.relation is Relation.HAS_A and bool(edge.true_part)
    evidence = _plain(edge.evidence)
    return Edge(
        edge.subject, edge.relation, edge.object, float(edge.confidence), edge.stage, evidence, true_part
    )


def _plain(facts: Evidence) -> Evidence:
    """As the graph gives them back, once sorted: Python's numbers in place of NumPy's, and no None."""
    return {
        key: value.item() if isinstance(value, np.generic) else value
        for key, value in sorted(facts.items())
        if value is not None
    }
