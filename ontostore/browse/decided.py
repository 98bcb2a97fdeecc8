"""What people have decided about the tags being explained."""

from collections.abc import Sequence

from ontostore.curation.decision import Decision
from ontostore.curation.log import in_force, read_log
from ontostore.curation.shaping import ruled
from ontostore.graph.database import Database
from ontostore.graph.ontology import result_of
from ontostore.model import Relation, Result, Run


class Decided:
    def __init__(self, database: Database, run: Run) -> None:
        self._log = read_log(database)
        result = result_of(database, run.id, 1.0) if self._log else Result([], [], False)
        self._register, self._rulings, _ = ruled(result, self._log)

    def on_pair(self, narrower: str, broader: str, relation: Relation = Relation.IS_A) -> Decision | None:
        """The decision that makes or bars this edge."""
        return self._rulings.overruling(narrower, broader, relation)

    def on_concept(self, id: str) -> list[Decision]:
        """Those that name it, but for the edges of its children."""
        pin = self._rulings.pinned.get(id)
        return [
            decision
            for decision in in_force(self._log)
            if decision is pin
            or id in self._concepts(decision, with_targets=decision.action in ("merge", "split"))
        ]

    def on_grouping(self, ids: Sequence[str]) -> list[Decision]:
        """The merges and splits that joined or parted these."""
        return [
            decision
            for decision in in_force(self._log)
            if decision.action in ("merge", "split")
            and set(ids) <= self._concepts(decision, with_targets=True)
        ]

    def _concepts(self, decision: Decision, *, with_targets: bool) -> set[str | None]:
        return set(map(self._register.find, decision.subjects + (decision.targets if with_targets else ())))
