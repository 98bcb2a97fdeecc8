"""From scores to proposed edges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ontostore.model import Edge, Evidence, Relation
from ontostore.scoring.consistency import Pair, verdicts
from ontostore.scoring.facts import facts_of
from ontostore.scoring.group_choice import chosen_groups
from ontostore.scoring.kinds import Scores
from ontostore.scoring.links import ends
from ontostore.scoring.pair_features import PairEvidence
from ontostore.scoring.thresholds import LEAST_STORED

_FROM_OUTSIDE = frozenset({"lexicon_subjects", "lexicon_part", "wordnet_sense", "wordnet_part"})
_ONE_USER = "only one user gave one of these tags, and nothing from outside the site supports the edge"


@dataclass(frozen=True)
class Proposals:
    edges: list[Edge]  # surest first
    refused: list[tuple[Edge, str]]


def proposed(
    evidence: PairEvidence,
    scores: Scores,
    ids: Sequence[str],
    optional: range,
    outside: Mapping[int, Evidence],
) -> Proposals:
    """`optional` are the groups that may be left out. `outside` has more evidence, by coded pair."""
    scene, shortlist = evidence.scene, scores.shortlist
    pairs: list[Pair] = list(zip(*(end.tolist() for end in ends(shortlist.pairs)), strict=True))
    is_part = (scores.part > scores.kind) & (np.maximum(*ends(shortlist.pairs)) < scene.tags)
    odds = dict(zip(pairs, np.where(is_part, scores.part, scores.kind).tolist(), strict=True))
    parts = {pairs[position] for position in np.flatnonzero(is_part)}

    stored = [position for position, pair in enumerate(pairs) if odds[pair] >= LEAST_STORED]
    found = facts_of(
        evidence, shortlist.pairs[stored], {name: row[stored] for name, row in shortlist.joint.items()}
    )
    facts = {
        pairs[at]: own | outside.get(int(shortlist.pairs[at]), {})
        for at, own in zip(stored, found, strict=True)
    }

    def edge(pair: Pair) -> Edge:
        lower, upper, confidence = ids[pair[0]], ids[pair[1]], round(odds[pair], 2)
        if pair not in parts:
            return Edge(lower, Relation.IS_A, upper, confidence, "kinds", facts[pair])
        # Two independent sources must agree before an edge claims that every such whole has the part.
        true_part = {"wordnet_part", "lexicon_part"} <= facts[pair].keys()
        return Edge(upper, Relation.HAS_A, lower, confidence, "parts", facts[pair], true_part)

    lone = set(np.flatnonzero(scene.users == 1).tolist())
    refusals = {
        pair: _ONE_USER
        for pair in facts
        if not lone.isdisjoint(pair) and _FROM_OUTSIDE.isdisjoint(facts[pair])
    }
    kinds = {pair: value for pair, value in odds.items() if pair not in parts and pair not in refusals}
    unused = set(optional) - chosen_groups(kinds, scene.items, optional)
    accepted = sorted(pair for pair in parts if pair in facts and pair not in refusals)
    for pair, reason in verdicts(
        {pair: kinds[pair] for pair in kinds if unused.isdisjoint(pair)}, LEAST_STORED
    ):
        if reason:
            refusals[pair] = reason
        else:
            accepted.append(pair)
    return Proposals(
        [edge(pair) for pair in sorted(accepted, key=lambda pair: -odds[pair])],
        [(edge(pair), reason) for pair, reason in refusals.items() if unused.isdisjoint(pair)],
    )
