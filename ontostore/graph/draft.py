"""A run's work in progress: the concepts that its stages read, and the verdicts that they write."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ontostore.graph.database import Row
from ontostore.graph.minting import minted
from ontostore.graph.ontology import edge_from, proposal_rows
from ontostore.graph.writer import Writer
from ontostore.model import Concept, Edge, Term
from ontostore.raw import Integers


class Draft:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.concepts: list[Concept] = []
        self._remembered = {row["id"]: row for row in writer.run("draft/minted")}
        self._proposed = 0

    def add_tags(self, terms: Sequence[Term]) -> list[str]:
        """Create a node for each term, and return their ids."""
        concepts = minted(terms, self._remembered)
        self.concepts += concepts
        tags = [
            {
                "id": concept.id,
                "label": concept.label,
                "name": term.name,
                "aliases": concept.aliases,
                "alias_reasons": [term.aliases[alias] for alias in concept.aliases],
                "count": concept.count,
                "synthetic": concept.synthetic,
            }
            for term, concept in zip(terms, concepts, strict=True)
        ]
        self.writer.run_batches("draft/tags", {"tags": tags}, "Writing concepts")
        return [concept.id for concept in concepts]

    def set_aside(self, reasons: Mapping[str, str]) -> None:
        columns = {"text": list(reasons), "reason": list(reasons.values())}
        self.writer.run_batches("draft/set_aside", columns, "Writing tags set aside")

    def add_cooccurrences(
        self, ids: Sequence[str], rarer: Integers, commoner: Integers, count: Integers
    ) -> None:
        """Write pairs, given as positions in `ids`."""

        def batch(rows: slice) -> dict[str, Any]:
            used, ends = np.unique(np.stack([rarer[rows], commoner[rows]]), return_inverse=True)
            first, second = ends.reshape(2, -1).tolist()
            return {
                "ids": [ids[i] for i in used],
                "first": first,
                "second": second,
                "count": count[rows].tolist(),
            }

        self.writer.run_slices("draft/cooccurrences", len(count), batch, "Writing co-occurrences")

    def record(self, verdicts: Sequence[Row]) -> None:
        """Add `facts` to the candidate pair of `first` and `second`."""
        self.writer.run_batches("stages/record", {"verdicts": verdicts}, "Writing verdicts")

    def propose(self, edges: Iterable[Edge]) -> None:
        """Write proposed edges. Earlier ones take precedence where two would make a cycle."""
        rows = proposal_rows(edges, self._proposed)
        self._proposed += len(rows)
        self.writer.run_batches("draft/propose", {"edges": rows}, "Writing proposed edges")

    def proposals(self) -> list[Edge]:
        return [edge_from(row) for row in self.writer.run("draft/proposals")]
