"""Validating edges against WordNet, and how many true ones it lacks."""

from collections.abc import Collection
from dataclasses import dataclass

from ontostore.evaluation.ratios import Share
from ontostore.evaluation.taxonomy import Pair
from ontostore.evidence.wordnet import wordnet


@dataclass(frozen=True)
class WordNetCheck:
    """The confirmed share of all edges, and of those with both terms in WordNet."""

    all_edges: Share
    known_edges: Share


def hypernyms(name: str) -> set[int]:
    """The senses above any noun sense of `name`."""
    lexicon = wordnet()
    return {above for sense in lexicon.senses.get(name, ()) for above in lexicon.ancestors(sense)}


def is_known(pair: Pair) -> bool:
    return all(name in wordnet().senses for name in pair)


def is_confirmed(pair: Pair) -> bool:
    child, parent = pair
    return child != parent and not hypernyms(child).isdisjoint(wordnet().senses.get(parent, ()))


def wordnet_check(edges: Collection[Pair]) -> WordNetCheck:
    """`edges` are (child, parent), by normalised names."""
    confirmed = sum(map(is_confirmed, edges))
    return WordNetCheck(Share.of(confirmed, len(edges)), Share.of(confirmed, sum(map(is_known, edges))))


def missing_edge_rate(wordnet_precision: float | None, judged_precision: float | None) -> float | None:
    """The share of true edges that WordNet lacks. Both precisions are on the same edges."""
    if wordnet_precision is None or not judged_precision:
        return None
    return 1 - wordnet_precision / judged_precision
