"""A run's work in progress: the concepts that its stages read, and the verdicts that they write."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import orjson

from ontostore.graph.database import Row
from ontostore.graph.minting import minted
from ontostore.graph.ontology import edge_from, proposal_rows
from ontostore.graph.set_aside import write_set_aside
from ontostore.graph.writer import Writer
from ontostore.model import Concept, Edge, Term
from ontostore.raw import Integers


class Draft:
    """It remembers what it wrote, which is quicker than reading that back."""

    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.concepts: list[Concept] = []
        self.tags: list[Row] = []
        self.reasons: dict[str, str] = {}
        self.cooccurrences: list[tuple[Sequence[str], Integers, Integers, Integers]] = []
        self._proposals: list[Edge] = []

    @cached_property
    def _remembered(self) -> dict[str, Row]:
        return {row["id"]: row for row in self.writer.run("draft/minted")[0]["minted"]}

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
        self.write_tags(tags)
        return [concept.id for concept in concepts]

    def write_tags(self, tags: Sequence[Row]) -> None:
        self.tags += _plain(tags)
        self.writer.run_batches("draft/tags", {"tags": tags}, "Writing concepts")

    def set_aside(self, reasons: Mapping[str, str]) -> None:
        self.reasons |= write_set_aside(self.writer, reasons)

    def add_cooccurrences(
        self, ids: Sequence[str], rarer: Integers, commoner: Integers, count: Integers
    ) -> None:
        """Write pairs, given as positions in `ids`."""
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

        self.writer.run_slices("draft/cooccurrences", len(count), batch, "Writing co-occurrences")

    def record(self, verdicts: Sequence[Row]) -> None:
        """Add `facts` to the candidate pair of `first` and `second`."""
        self.writer.run_batches("stages/record", {"verdicts": verdicts}, "Writing verdicts")

    def propose(self, edges: Iterable[Edge]) -> None:
        """Write proposed edges. Earlier ones take precedence where two would make a cycle."""
        ids = {tag["id"] for tag in self.tags}
        joining = (edge for edge in edges if edge.subject in ids and edge.object in ids)
        rows = _plain(proposal_rows(joining, len(self._proposals)))
        self._proposals += (edge_from(row | {"relation": row["facts"]["relation"]}) for row in rows)
        self.writer.run_batches("draft/propose", {"edges": rows}, "Writing proposed edges")

    def proposals(self) -> list[Edge]:
        """In order of precedence."""
        return list(self._proposals)


def _plain(rows: Sequence[Row]) -> list[Row]:
    """With Python's numbers in place of NumPy's, as the graph would give them back."""
    return orjson.loads(orjson.dumps(rows, default=lambda number: number.item()))
