"""Which edges count as correct: by a judge, by a gold standard, or by WordNet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from ontostore.evaluation.ratios import Share, ratio
from ontostore.evaluation.sampling import CORRECT, Sample
from ontostore.evaluation.taxonomy import Pair, Taxonomy, name_of
from ontostore.evaluation.wordnet_check import is_confirmed, is_known


@dataclass(frozen=True)
class Verdicts:
    """Pairs are by normalised names. A relation is IS_A, HAS_A or ANY."""

    basis: str
    checked: Mapping[str, set[Pair]]  # for each method, the pairs that its precision rests on
    correct: Mapping[str, set[Pair]]  # for each relation that the basis can judge
    weights: Mapping[Pair, float] = field(default_factory=dict)

    def precision(self, method: str, taxonomy: Taxonomy, relation: str) -> Share:
        checked = claims(taxonomy, relation) & self.checked[method]
        return Share.of(len(checked & self.correct[relation]), len(checked))

    def relative_recall(self, taxonomies: Mapping[str, Taxonomy], relation: str) -> dict[str, float | None]:
        found = {method: claims(own, relation) & self.correct[relation] for method, own in taxonomies.items()}
        union = self._weight(frozenset().union(*found.values()))
        return {method: ratio(self._weight(pairs), union) for method, pairs in found.items()}

    def _weight(self, pairs: frozenset[Pair]) -> float:
        return sum(self.weights.get(pair, 1) for pair in sorted(pairs))


def claims(taxonomy: Taxonomy, relation: str) -> frozenset[Pair]:
    """An unlabelled edge is taken as a claim of IS-A."""
    return {"IS_A": taxonomy.edges, "HAS_A": taxonomy.parts, "ANY": taxonomy.pairs}[relation]


def by_judge(sample: Sample) -> Verdicts:
    correct = {
        relation: {pair for pair, label in sample.judgements.items() if label in labels}
        for relation, labels in CORRECT.items()
    }
    return Verdicts(
        "judgements", {method: sample.judged(method) for method in sample.drawn}, correct, sample.weights()
    )


def by_gold(taxonomies: Mapping[str, Taxonomy], gold: Taxonomy) -> Verdicts:
    """An edge is checked if the gold standard has both of its ends, and correct if it has the parent anywhere above."""
    gold = gold.renamed()
    ancestors = cache(gold.ancestors)
    checked: dict[str, set[Pair]] = {method: set() for method in taxonomies}
    kinds, parts = set(), set()
    for method, taxonomy in taxonomies.items():
        in_gold = {concept: taxonomy.name_in(gold, concept) for concept in taxonomy.concepts}
        for lower, upper in taxonomy.pairs:
            if gold.concepts.issuperset(ends := (in_gold[lower], in_gold[upper])):
                checked[method].add(pair := (name_of(lower), name_of(upper)))
                if ends[1] in ancestors(ends[0]):
                    kinds.add(pair)
                if ends in gold.parts:
                    parts.add(pair)
    correct = ({"IS_A": kinds} if gold.edges else {}) | ({"HAS_A": parts} if gold.parts else {})
    return Verdicts("the gold standard", checked, correct)


def by_wordnet(taxonomies: Mapping[str, Taxonomy]) -> Verdicts:
    checked = {method: set(filter(is_known, own.renamed().edges)) for method, own in taxonomies.items()}
    return Verdicts("WordNet", checked, {"IS_A": set(filter(is_confirmed, set().union(*checked.values())))})
