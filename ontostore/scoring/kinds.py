"""The odds that one term is a kind, or a part, of another."""

from dataclasses import dataclass

import numpy as np

from ontostore import progress
from ontostore.evidence.encoder import Floats
from ontostore.raw import Integers
from ontostore.scoring.candidates import parent_candidates
from ontostore.scoring.corrections import PART_FACTOR, doubting_lists, doubting_weak_parents, multiplied
from ontostore.scoring.joint_features import FirstScores, lookalikes_of
from ontostore.scoring.links import Columns, ends
from ontostore.scoring.models import Models
from ontostore.scoring.pair_features import PairEvidence

# Below this first score, a pair is not looked at again.
HOPELESS = 0.03


@dataclass(frozen=True)
class Shortlist:
    """The pairs that a first look leaves, with what the second look needs."""

    candidates: int
    pairs: Integers
    together: Integers
    joint: Columns


@dataclass(frozen=True)
class Scores:
    shortlist: Shortlist
    kind: Floats
    part: Floats


def shortlisted(evidence: PairEvidence, models: Models, also: Integers | None = None) -> Shortlist:
    """Score each candidate alone, then the pairs that those scores suggest. `also` is always kept."""
    scene = evidence.scene
    also = np.empty(0, dtype=np.int64) if also is None else also
    lookalikes = lookalikes_of(scene)
    pairs = np.union1d(parent_candidates(evidence, lookalikes), also)
    together = evidence.together(pairs)
    odds = evidence.odds(models, "first", pairs, together)

    more = FirstScores(scene, lookalikes, pairs, odds).suggested()
    more_together = evidence.together(more)
    order = np.argsort(np.concatenate([pairs, more]))
    odds = np.concatenate([odds, evidence.odds(models, "first", more, more_together)])[order]
    pairs, together = np.concatenate([pairs, more])[order], np.concatenate([together, more_together])[order]

    kept = (odds > HOPELESS) | np.isin(pairs, also) | _may_be_part(evidence, pairs)
    joint = FirstScores(scene, lookalikes, pairs, odds).features(pairs[kept])
    return Shortlist(len(pairs), pairs[kept], together[kept], joint)


def _may_be_part(evidence: PairEvidence, pairs: Integers) -> np.ndarray:
    listed = evidence.lexicon.column("lexicon_part", pairs) + evidence.wordnet.column("wordnet_part", pairs)
    named = evidence.containment.column("name_starts", pairs)
    return ((listed + named > 0) | (evidence.part_likeness(pairs) > 3)) & (
        ends(pairs)[1] < evidence.scene.tags
    )


def scored(evidence: PairEvidence, models: Models, shortlist: Shortlist) -> Scores:
    kind, part = np.empty((2, len(shortlist.pairs)), dtype=np.float32)
    with progress.step("Weighing the pairs together", len(kind)) as advance:
        for some, columns in evidence.in_slices(shortlist.pairs, shortlist.together):
            columns |= {name: values[some] for name, values in shortlist.joint.items()}
            kind[some], part[some] = models.odds("kind", columns), models.odds("part", columns)
            advance(len(kind[some]))
    kind = doubting_weak_parents(evidence, shortlist.pairs, doubting_lists(evidence, shortlist.pairs, kind))
    return Scores(shortlist, kind, multiplied(part, PART_FACTOR))
