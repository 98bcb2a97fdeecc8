"""From the odds of all pairs to the kinds that a person would want to browse."""

from collections.abc import Mapping
from dataclasses import dataclass

from ontostore.scoring.broad_classes import classed
from ontostore.scoring.consistency import Pair, verdicts
from ontostore.scoring.group_choice import chosen_groups
from ontostore.scoring.scene import Scene
from ontostore.scoring.senses import of_other_senses


@dataclass(frozen=True)
class Selection:
    accepted: dict[Pair, float]
    refusals: dict[Pair, str]
    classed: set[Pair]  # put under a broad class by the class network alone


def selected(
    scene: Scene, odds: Mapping[Pair, float], useful: Mapping[Pair, float], optional: range, lone: set[int]
) -> Selection:
    """`odds` are of being true, and `useful` of being worth publishing too.

    `optional` are the groups that may be left out, and `lone` the tags that one user gave.
    """
    refusals = dict(of_other_senses(scene, useful))
    offers = {pair: value for pair, value in useful.items() if pair not in refusals}
    unused = set(optional) - chosen_groups(offers, scene.items, optional)
    offers = {pair: value for pair, value in offers.items() if unused.isdisjoint(pair)}
    refusals = {pair: reason for pair, reason in refusals.items() if unused.isdisjoint(pair)}
    inconsistent = {pair: reason for pair, reason in verdicts(offers, odds) if reason}
    accepted = {pair: value for pair, value in offers.items() if pair not in inconsistent}
    broad = classed(scene, accepted, lone) if optional else {}
    broad = {
        pair: value for pair, value in broad.items() if value > accepted.get(pair, 0) and pair not in refusals
    }
    # A broad class is chosen by the votes of the term's kinds, so it needs no other check for drift.
    refusals |= {pair: reason for pair, reason in inconsistent.items() if pair not in broad}
    return Selection(accepted | broad, refusals, set(broad))
