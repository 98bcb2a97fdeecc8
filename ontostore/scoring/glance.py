"""What can be said of two names without scoring their site."""

from ontostore.evidence.grammar import head, key_of
from ontostore.evidence.lexicon import subjects_listing
from ontostore.evidence.wordnet import few_lookups, wordnet
from ontostore.model import Evidence


def glance(first: str, second: str) -> Evidence:
    """The evidence that `first` is a kind of `second`, or failing that the reverse."""
    with few_lookups():
        return _one_way(first, second) or _one_way(second, first)


def _one_way(child: str, parent: str) -> Evidence:
    words, key = wordnet(), key_of(child)
    found: Evidence = {}
    if " " in child and parent in (head(child), child[-len(parent) :]):
        found["head"] = parent
    if listing := sum(key_of(parent) in subject.ancestors(key) for subject in subjects_listing(key)):
        found["lexicon_subjects"] = listing
    for sense in words.senses.get(child, ()):
        if steps := [
            n for above, n in words.ancestors(sense).items() if above in words.senses.get(parent, ())
        ]:
            return found | {"wordnet_sense": words.glosses[sense], "wordnet_steps": min(steps)}
    return found
