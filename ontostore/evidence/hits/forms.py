"""The ways that text writes a phrase, for sources that are asked one exact string at a time."""

from functools import cache

from ontostore.evidence.grammar import head, plurals
from ontostore.evidence.hits import Phrase
from ontostore.evidence.wordnet import wordnet


def written_forms(phrase: Phrase, with_plurals: bool) -> list[str]:
    """With plurals, ("dog", "'s ", "tail") is "dog's tail", "dog's tails", "dogs' tail" and "dogs' tails"."""
    if not with_plurals:
        return [str(phrase)]
    left, link, right = phrase
    starts = [
        form + (link.replace("'s", "'") if form != left and form.endswith("s") else link)
        for form in _forms(left)
    ]
    return [start + form for start in starts for form in _forms(right)]


@cache
def _forms(term: str) -> list[str]:
    word, lexicon = head(term), wordnet()
    is_no_noun = not word.isalpha() or (lexicon.knows(word) and word not in lexicon.senses)
    return [term] if is_no_noun else [term, *sorted(plurals(term) - {term})]
