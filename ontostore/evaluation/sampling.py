"""Drawing edges to be judged, and what the judgements say."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import prod

from ontostore.errors import InputError
from ontostore.evaluation.ratios import Share
from ontostore.evaluation.taxonomy import Pair, Taxonomy


class Judgement(StrEnum):
    """The five ways of Strohmaier et al. (2012). A judge may also give just one half of the second."""

    SAME = "same as"
    KIND_OR_PART = "kind of/part of"
    RELATED = "somehow related"
    UNRELATED = "not related"
    UNCLEAR = "unclear"
    KIND = "kind of"
    PART = "part of"


FIVE_WAYS = tuple(Judgement)[:5]
CORRECT = {
    "IS_A": {Judgement.KIND, Judgement.KIND_OR_PART},
    "HAS_A": {Judgement.PART, Judgement.KIND_OR_PART},
    "ANY": set(Judgement) - {Judgement.UNRELATED, Judgement.UNCLEAR},
}


@dataclass(frozen=True)
class Sample:
    """Each method's whole output, the pairs drawn from it, and any judgements. Pairs are by normalised names."""

    taxonomies: Mapping[str, Taxonomy]
    drawn: Mapping[str, frozenset[Pair]]
    judgements: Mapping[Pair, Judgement] = field(default_factory=dict)

    @property
    def pairs(self) -> set[Pair]:
        return {pair for pairs in self.drawn.values() for pair in pairs}

    def judged(self, method: str) -> set[Pair]:
        return self.judgements.keys() & self.drawn[method]

    def five_way(self, method: str) -> dict[str, Share]:
        given = [self.judgements[pair] for pair in self.judged(method)]
        counts = Counter(label if label in FIVE_WAYS else Judgement.KIND_OR_PART for label in given)
        return {label.value: Share.of(counts[label], len(given)) for label in FIVE_WAYS}

    def weights(self) -> dict[Pair, float]:
        """How many pairs each judged one stands for: the inverse of its chance to be drawn by any method."""
        outputs = {method: taxonomy.renamed().pairs for method, taxonomy in self.taxonomies.items()}
        missed = {
            method: 1 - len(self.judged(method)) / max(1, len(pairs)) for method, pairs in outputs.items()
        }
        return {
            pair: 1 / (1 - prod(missed[method] for method, pairs in outputs.items() if pair in pairs))
            for pair in self.pairs & self.judgements.keys()
        }


def draw(taxonomies: Mapping[str, Taxonomy], size: int, seed: int = 0) -> Sample:
    """Up to `size` edges of each method, uniformly and independently."""
    if size < 1:
        raise InputError("A sample needs an edge; give --sample 1 or more.")
    drawn = {}
    for method, taxonomy in taxonomies.items():
        pairs = sorted(taxonomy.renamed().pairs)
        drawn[method] = frozenset(random.Random(f"{seed} {method}").sample(pairs, min(size, len(pairs))))
    return Sample(taxonomies, drawn)
