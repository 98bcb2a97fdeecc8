"""Mistakes that the models make on new sites, corrected by multiplying their odds."""

import re

import numpy as np

from ontostore.evidence.encoder import Floats
from ontostore.evidence.grammar import key_of
from ontostore.evidence.wordnet import wordnet
from ontostore.raw import Integers
from ontostore.scoring.links import ends
from ontostore.scoring.pair_features import PairEvidence
from ontostore.scoring.tags import SMALL_SITE

DERIVED_FACTOR = 0.3
LISTED_FACTOR = 0.05
STEM_LETTERS = 4
# From blind judgements of published edges, which ask more than the training labels: is the parent useful?
DOUBT_FACTOR = 0.55
PART_FACTOR = 2.0
RARE_ITEMS = 4
RIVAL_LEAD = 0.1
_NUMBER = re.compile(r"\d+")
_OTHER_SCRIPT = re.compile("[^\\x00-\u036f]+")
_CONJUNCTION = re.compile(r" (?:and|or|vs|\+) | ?[&/] ?")


def multiplied(odds: Floats, factor: np.ndarray | float) -> Floats:
    return (odds * factor / (odds * factor + 1 - odds)).astype(np.float32)


def doubting_derived_words(evidence: PairEvidence, pairs: Integers, odds: Floats) -> Floats:
    """Two words of one stem are seldom one concept: "bank" and "banking", "cook" and "cooking"."""
    english, last = wordnet(), [words[-1] for words in evidence.scene.words]

    def derived(one: str, other: str) -> bool:
        if one == other or one[:STEM_LETTERS] != other[:STEM_LETTERS]:
            return False
        same_sense = english.senses.get(one, [-1])[0] == english.senses.get(other, [-2])[0]
        return english.knows(one) and english.knows(other) and not same_sense

    doubted = [derived(last[one], last[other]) for one, other in zip(*ends(pairs), strict=True)]
    return multiplied(odds, np.where(doubted, DERIVED_FACTOR, 1))


def without_unlike_marks(evidence: PairEvidence, pairs: Integers, odds: Floats) -> Floats:
    """Embeddings hardly see numbers or other scripts, but "windows 7" is not "windows 8"."""
    names = evidence.scene.names
    numbers = [sorted(_NUMBER.findall(name)) for name in names]
    others = [sorted(_OTHER_SCRIPT.findall(name)) for name in names]
    unlike = [
        others[one] != others[other]
        or bool(numbers[one] and numbers[other] and numbers[one] != numbers[other])
        for one, other in zip(*ends(pairs), strict=True)
    ]
    return np.where(unlike, np.float32(0), odds)


def doubting_lists(evidence: PairEvidence, pairs: Integers, odds: Floats) -> Floats:
    """A list is not a kind of one of its members: "business and economics" is not economics."""
    scene = evidence.scene
    members = {
        (term, scene.position.get(key_of(member)))
        for name, term in (*zip(scene.names, range(len(scene)), strict=True), *scene.other_names.items())
        if _CONJUNCTION.search(name)
        for member in _CONJUNCTION.split(name)
    }
    listed = np.array(
        [pair in members for pair in zip(*(end.tolist() for end in ends(pairs)), strict=True)], bool
    )
    # The lexicon knows the fixed phrases, such as "rock and roll".
    return multiplied(
        odds, np.where(listed & (evidence.lexicon.column("lexicon_votes", pairs) == 0), LISTED_FACTOR, 1)
    )


def doubting_weak_parents(evidence: PairEvidence, pairs: Integers, odds: Floats) -> Floats:
    """Where the lexicon is silent, each of four signs makes an edge less often right than it scores."""
    scene, (child, parent) = evidence.scene, ends(pairs)
    best = np.zeros(len(scene))
    np.maximum.at(best, child, odds)
    linked = evidence.containment.column("name_inside", pairs) + evidence.containment.column(
        "name_letters_end", pairs
    )
    signs = [
        (scene.items[child] <= RARE_ITEMS) & (child < scene.tags) & (scene.tags > SMALL_SITE),
        parent >= scene.tags,
        best[child] > odds + RIVAL_LEAD,
        (linked == 0) & (evidence.wordnet.column("wordnet_odds", pairs) < 0.1),
    ]
    silent = evidence.lexicon.column("lexicon_votes", pairs) == 0
    return multiplied(odds, DOUBT_FACTOR ** (silent * np.sum(signs, axis=0)))
