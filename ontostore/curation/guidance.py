"""What a method should know of the decisions before it scores anything."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontostore.curation.decision import Decision, Ref
from ontostore.curation.log import in_force
from ontostore.model import SYNTHETIC_PREFIX
from ontostore.names import normalised


@dataclass(frozen=True)
class Guidance:
    """The fields of the same names in `stages.job.Job`."""

    fixed: list[tuple[str, list[str]]]
    kept_apart: list[tuple[str, str]]
    joined: list[tuple[str, str]]

    def __bool__(self) -> bool:
        return bool(self.fixed or self.kept_apart or self.joined)


def guidance(log: Sequence[Decision]) -> Guidance:
    fixed: dict[str, list[str]] = {}
    apart: list[tuple[str, str]] = []
    joined: list[tuple[str, str]] = []
    for decision in in_force(log):
        if decision.action == "import":
            label = {member.id: member.label for member in decision.members}
            for member in decision.members:
                fixed[member.label] = [label[parent] for parent in member.parents]
        elif decision.action == "add":
            fixed[decision.subjects[0].label] = [parent.label for parent in decision.targets]
        elif decision.action in ("accept", "move"):
            _place_added(fixed, decision)
        elif decision.action in ("merge", "split"):
            (subject,), (target,) = decision.subjects, decision.targets
            # The later word on a spelling replaces the earlier.
            moved = set(subject.spellings)
            others = set(target.spellings) - moved
            if decision.action == "merge":
                apart = [pair for pair in apart if not (moved & set(pair) and others & set(pair))]
                joined += [(text, _anchor(target)) for text in subject.spellings if target.spellings]
            else:
                joined = [pair for pair in joined if (pair[0] in moved) == (pair[1] in moved)]
                # Spellings of one name would be minted one id, so only shaping parts those.
                pairs = [(text, other) for text in subject.spellings for other in sorted(others)]
                apart += [pair for pair in pairs if normalised(pair[0]) != normalised(pair[1])]
    return Guidance(sorted(fixed.items()), sorted(set(apart)), sorted(set(joined)))


def _place_added(fixed: dict[str, list[str]], decision: Decision) -> None:
    parents = [parent.label for parent in decision.targets]
    for ref in decision.subjects:
        if ref.label in fixed and not ref.id.startswith(SYNTHETIC_PREFIX) and decision.relation == "IS_A":
            fixed[ref.label] = parents if decision.action == "move" else [*fixed[ref.label], *parents]


def _anchor(ref: Ref) -> str:
    """The spelling that the concept is named after."""
    name = normalised(ref.label)
    return next((text for text in ref.spellings if normalised(text) == name), ref.spellings[0])
