"""Gathering the tops, and the much used tags that have no parent, under a few broad classes."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from ontostore.evidence.classes import inventory
from ontostore.evidence.encoder import Floats
from ontostore.evidence.grammar import key_of
from ontostore.scoring.consistency import Pair, closure
from ontostore.scoring.corrections import multiplied
from ontostore.scoring.scene import Scene
from ontostore.scoring.thresholds import LEAST_STORED, MIN_CONFIDENCE

# A broad class helps to find a tag that people often meet. Rarer ones would only make a heap of it.
MOST_USED = 600
LEAST_MEMBERS = 3
MOST_VOTING_KINDS = 3
# A tag with a class's name stands for the class only if it, or its kinds, are this likely to be in it.
SAME_SENSE = 0.25
CLASS_ODDS = 0.95
# Averaging the votes of a term's kinds makes its odds too cautious, by judged edges.
VOTED_FACTOR = 1.7


def classed(scene: Scene, edges: Mapping[Pair, float]) -> dict[Pair, float]:
    """New edges to the terms that name classes. One user's tag gets none, and names none."""
    above = closure(pair for pair, confidence in edges.items() if confidence >= MIN_CONFIDENCE)
    below: dict[int, list[int]] = defaultdict(list)
    for term, uppers in above.items():
        for upper in uppers:
            below[upper].append(term)
    within = _class_odds(scene, below) @ inventory().within
    term_of = _class_terms(scene, within)
    class_of = {term: number for number, term in term_of.items()}
    common = np.flatnonzero(scene.ranks[: scene.tags] <= MOST_USED).tolist()
    tops = {term for term in (*common, *below) if not above.get(term)} - scene.lone

    odds = within.copy()
    odds[list(below)] = multiplied(odds[list(below)], VOTED_FACTOR)
    odds = np.minimum(odds, CLASS_ODDS)
    for term, number in class_of.items():
        odds[term] = CLASS_ODDS * inventory().within[number]
    found = {
        (top, term): float(odds[top, number])
        for top in sorted(tops)
        for number in np.flatnonzero(odds[top] >= LEAST_STORED).tolist()
        if (term := term_of.get(number, top)) != top and top not in above.get(term, ())
    }
    members = Counter(term for (_, term), confidence in found.items() if confidence >= MIN_CONFIDENCE)
    used = {term for term in class_of if members[term] + len(below.get(term, ())) >= LEAST_MEMBERS}
    links = {
        (term, term_of[upper]): CLASS_ODDS
        for term in sorted(used)
        for upper in inventory().chain(class_of[term])[1:]
        if term_of.get(upper) in used and not above.get(term) and term not in above.get(term_of[upper], ())
    }
    return {pair: confidence for pair, confidence in found.items() if pair[1] in used} | links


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
