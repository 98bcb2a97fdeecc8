"""Gathering the tops, and the much used tags that have no parent, under a few broad classes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from ontostore.evidence.classes import inventory
from ontostore.evidence.encoder import Floats
from ontostore.evidence.grammar import key_of
from ontostore.hierarchy import reachable
from ontostore.scoring.consistency import Pair, likely_ancestors
from ontostore.scoring.corrections import multiplied
from ontostore.scoring.scene import Scene
from ontostore.scoring.thresholds import MIN_CONFIDENCE

# Judges find a broad class far less useful than the other parents, so it is a last resort: classes are
# given only until this share of the most used tags has a parent, under this many tops.
MOST_USED = 500
ENOUGH_PLACED = 0.74
FEW_TOPS = 34
# The share of its odds that a class keeps where it is not needed. That is under the default least confidence.
UNNEEDED = 0.45
# A class that has classes below it, such as "activity", says less, so its turn comes later.
VAGUE_MERIT = 0.7
LEAST_MEMBERS = 3
MOST_VOTING_KINDS = 3
# A tag with a class's name stands for the class only if it, or its kinds, are this likely to be in it.
SAME_SENSE = 0.25
CLASS_ODDS = 0.95
# Averaging the votes of a term's kinds makes its odds too cautious.
VOTED_FACTOR = 1.7


def classed(scene: Scene, edges: Mapping[Pair, float]) -> dict[Pair, float]:
    """New edges to the terms that name classes. One user's tag gets none, and names none."""
    above = likely_ancestors(edges)
    below: dict[int, list[int]] = defaultdict(list)
    for term, uppers in above.items():
        for upper in uppers:
            below[upper].append(term)
    within = _class_odds(scene, below) @ inventory().within
    term_of = _class_terms(scene, within)
    odds = within.copy()
    odds[list(below)] = multiplied(odds[list(below)], VOTED_FACTOR)
    odds[list(term_of.values())] = inventory().within[list(term_of)]
    odds = np.minimum(odds, CLASS_ODDS)

    common = np.flatnonzero(scene.ranks[: scene.tags] <= MOST_USED).tolist()
    reached = {upper for term in common for upper in (term, *above.get(term, ()))}
    offers = [
        (term, number)
        for term in sorted({*reached, *term_of.values()} - scene.lone)
        if not above.get(term)
        for number in np.flatnonzero(odds[term] >= MIN_CONFIDENCE).tolist()
        if term_of.get(number, term) != term and term not in above.get(term_of[number], ())
    ]
    members = Counter(number for term, number in offers if term in reached)
    # A class comes after those above it, so each term keeps its narrowest.
    best = {t: n for t, n in offers if members[n] + len(below.get(term_of[n], ())) >= LEAST_MEMBERS}
    vague = set(inventory().parents)
    order = sorted(
        best, key=lambda term: -odds[term, best[term]] * (VAGUE_MERIT if best[term] in vague else 1)
    )
    needed = _needed({term: term_of[best[term]] for term in order}, common, above)
    return {
        (term, term_of[number]): float(odds[term, number]) * (1 if term in needed else UNNEEDED)
        for term, number in best.items()
    }


def _needed(offers: Mapping[int, int], common: list[int], above: Mapping[int, set[int]]) -> set[int]:
    """The terms whose offer of a class is taken up. `offers` are in order of merit."""
    loose = {term for term in common if not above.get(term)}
    wanting = max(0, math.ceil(len(loose) - (1 - ENOUGH_PLACED) * len(common)))
    needed = set([term for term in offers if term in loose][:wanting])

    def uppers(term: int) -> Iterable[int]:
        return [offers[term]] if term in needed else above.get(term, ())

    def tops_over(terms: Iterable[int]) -> set[int]:
        reached = reachable((upper for term in terms for upper in uppers(term)), uppers)
        return {term for term in reached if not uppers(term)}

    while len(tops := tops_over(common)) > FEW_TOPS:
        if (term := next((term for term in offers if term in tops), None)) is None:
            break
        needed.add(term)
    return needed


def _class_odds(scene: Scene, below: Mapping[int, list[int]]) -> Floats:
    """A term's kinds say more of its sense than its name does."""
    own = np.nan_to_num(scene.classes.odds)
    odds = own.copy()
    for term, kinds in below.items():
        weight = min(len(kinds), MOST_VOTING_KINDS) / 2
        odds[term] = (own[term] + weight * own[kinds].mean(axis=0)) / (1 + weight)
    return odds


def _class_terms(scene: Scene, within: Floats) -> dict[int, int]:
    """The term that stands for each class, unless its name is a tag with another sense."""
    found: dict[int, int] = {}
    for number, names in enumerate(inventory().names):
        top = inventory().chain(number)[-1]
        named = (scene.position[key] for key in map(key_of, names) if key in scene.position)
        fitting = (
            t for t in named if t >= scene.tags or (within[t, top] >= SAME_SENSE and t not in scene.lone)
        )
        if (term := next((t for t in fitting if t not in found.values()), None)) is not None:
            found[number] = term
    return found


def subclasses(scene: Scene, groups: set[int]) -> set[int]:
    """The terms that name a class just below one of these groups."""
    classes = inventory()
    term_of = [scene.position.get(key_of(names[0])) for names in classes.names]
    pairs = zip(term_of, classes.parents, strict=True)
    return {
        term
        for term, parent in pairs
        if term is not None and parent is not None and term_of[parent] in groups
    }
