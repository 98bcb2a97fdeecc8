"""Lexical and taxonomic precision, recall and F against a gold standard (Dellschaft and Staab, 2006)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum

from ontostore.errors import InputError
from ontostore.evaluation.ratios import Prf, ratio
from ontostore.evaluation.shape import depths
from ontostore.evaluation.taxonomy import Taxonomy, name_of

HIGHEST_CONCEPTS = 25
LARGEST_SUBTREES = 6


@dataclass(frozen=True)
class Overlap:
    """`learned`, `gold` and `common` are numbers of concepts."""

    learned: int
    gold: int
    common: int
    lexical: Prf
    taxonomic: Prf


@dataclass(frozen=True)
class GoldScores:
    overall: Overlap
    subtrees: dict[str, Overlap]
    pooled: Overlap | None


def gold_scores(learned: Taxonomy, gold: Taxonomy, subtrees: Sequence[str] = ()) -> GoldScores:
    """The measures overall and under each of `subtrees`, with both sides' names normalised alike."""
    gold = gold.without_parts().renamed()
    learned = matched(learned.without_parts(), gold)
    parts = {root: overlap(learned.subtree(root), gold.subtree(root)) for root in map(name_of, subtrees)}
    return GoldScores(overlap(learned, gold), parts, pooled(parts.values()) if parts else None)


def check_subtrees(gold: Taxonomy | None, subtrees: Sequence[str]) -> None:
    if not subtrees:
        return
    if not gold:
        raise InputError("--subtree cuts a gold standard; give --gold FILE too.")
    names = set(map(name_of, gold.concepts))
    if unknown := [root for root in subtrees if name_of(root) not in names]:
        raise InputError(f"The gold standard has no concept {unknown[0]!r}; give --subtree one that it has.")


def matched(learned: Taxonomy, gold: Taxonomy) -> Taxonomy:
    """`learned` in the names of a normalised `gold`."""
    return learned.renamed(partial(learned.name_in, gold))


def overlap(learned: Taxonomy, gold: Taxonomy) -> Overlap:
    """Names are compared as they are."""
    common = learned.concepts & gold.concepts
    ours, theirs = cotopies(learned, common), cotopies(gold, common)
    precision, recall = (
        fsum(len(ours[concept] & theirs[concept]) / max(1, len(own[concept])) for concept in common)
        for own in (ours, theirs)
    )
    return _overlap(len(learned.concepts), len(gold.concepts), len(common), precision, recall)


def cotopies(taxonomy: Taxonomy, common: frozenset[str]) -> dict[str, set[str]]:
    """The ancestors and descendants of each common concept that are common too."""
    related: dict[str, set[str]] = {concept: set() for concept in common}
    for concept in common:
        for ancestor in taxonomy.ancestors(concept) & common:
            related[concept].add(ancestor)
            related[ancestor].add(concept)
    return related


def pooled(parts: Collection[Overlap]) -> Overlap:
    """Several subtrees as one, by adding numerators and denominators."""
    return _overlap(
        sum(part.learned for part in parts),
        sum(part.gold for part in parts),
        sum(part.common for part in parts),
        sum((part.taxonomic.precision or 0) * part.common for part in parts),
        sum((part.taxonomic.recall or 0) * part.common for part in parts),
    )


def _overlap(learned: int, gold: int, common: int, precisions: float, recalls: float) -> Overlap:
    lexical = Prf.of(ratio(common, learned), ratio(common, gold))
    return Overlap(
        learned, gold, common, lexical, Prf.of(precisions / max(1, common), recalls / max(1, common))
    )


def common_roots(taxonomies: Collection[Taxonomy], gold: Taxonomy) -> list[str]:
    """The paper's choice: of the highest gold concepts that every method has, those with the largest subtrees."""
    gold = gold.renamed()
    roots = {parent for _, parent in gold.edges}
    roots = roots.intersection(
        *(matched(learned, gold).concepts for learned in taxonomies if learned.concepts)
    )
    depth = depths(gold.edges)
    size = {root: len(gold.descendants(root)) for root in roots}
    highest = sorted(roots, key=lambda root: (depth[root], -size[root], root))[:HIGHEST_CONCEPTS]
    return sorted(highest, key=lambda root: (-size[root], root))[:LARGEST_SUBTREES]
