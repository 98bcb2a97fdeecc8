"""The little English that tags need: number, heads of phrases, and verbs."""

import re
from functools import cache

from ontostore.evidence.wordnet import wordnet

PREPOSITIONS = frozenset(
    {"about", "after", "against", "at", "between", "by", "for", "from", "in", "into", "of", "on"}
    | {"over", "through", "to", "under", "versus", "vs", "with", "within", "without"}
)
TASK_WORDS = frozenset({"read", "unread", "toread", "todo", "buy"})

# Words that end like a plural, but name something other than several of their stem.
NOT_PLURALS = frozenset(
    {"aids", "arms", "blues", "customs", "glasses", "goods", "means", "news", "odds", "rails", "series"}
    | {"shorts", "species", "windows", "data", "media", "opera", "https", "pandas", "ios", "css", "his"}
)
_ENDINGS = (("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"))
_IRREGULAR = {"people": "person", "women": "woman", "men": "man"}
_LATIN = re.compile("[a-z]")
_LOOSE_SPACE = re.compile(r"(?<!\d) | (?!\d)")


@cache
def singular_word(word: str) -> str:
    """The singular of a plural that WordNet can vouch for; any other word as it is."""
    lexicon = wordnet()
    if word in NOT_PLURALS:
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    listed = word in lexicon.senses
    base = lexicon.irregular_plurals.get(word)
    if base in lexicon.senses and _outweighs(base, word):
        return base
    if len(word) < 4 or word.endswith("ss") or (listed and word.endswith(("ics", "us", "is"))):
        return word
    stems = [word.removesuffix(old) + new for old, new in (*_ENDINGS, ("men", "man")) if word.endswith(old)]
    nouns = [stem for stem in stems if stem in lexicon.senses and _outweighs(stem, word)]
    return max(nouns, key=lambda stem: lexicon.noun_uses.get(stem, 0), default=word)


def _outweighs(stem: str, word: str) -> bool:
    """Is `word` more likely the plural of `stem` than a noun in its own right?"""
    lexicon = wordnet()
    return word not in lexicon.senses or lexicon.noun_uses.get(stem, 0) > lexicon.noun_uses.get(word, 0)


def head_position(words: list[str]) -> int:
    """The word before the first inner preposition, or else the last."""
    inner = (position for position in range(1, len(words) - 1) if words[position] in PREPOSITIONS)
    return next(inner, len(words)) - 1


def singular(name: str) -> str:
    """`name` with its head in the singular: "cuts of meat" gives "cut of meat"."""
    words = name.split(" ")
    position = head_position(words)
    words[position] = singular_word(words[position])
    return " ".join(words)


def head(name: str) -> str:
    """The grammatical head: "object oriented data models" gives "model"."""
    words = name.split(" ")
    return singular_word(words[head_position(words)])


def plurals(name: str) -> set[str]:
    """The ways that text may write a singular `name` in the plural."""
    words = name.split(" ")
    position = head_position(words)
    word = words[position]
    if word.endswith(("s", "x", "z", "ch", "sh")):
        regular = word + "es"
    elif word.endswith("y") and word[-2:-1] not in "aeiou":
        regular = word[:-1] + "ies"
    else:
        regular = word + "s"
    forms = {regular, *_irregular_forms().get(word, ())}
    return {" ".join([*words[:position], form, *words[position + 1 :]]) for form in forms}


@cache
def _irregular_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for plural, base in (wordnet().irregular_plurals | _IRREGULAR).items():
        forms.setdefault(base, []).append(plural)
    return forms


def is_verb_phrase(name: str) -> bool:
    """True of "to read", "buy later" and "organize"; false of "programming"."""
    lexicon = wordnet()
    first, *rest = name.split(" ")
    if first == "to" and rest and rest[0] in lexicon.verb_uses:
        return True
    return first in TASK_WORDS or (first in lexicon.verb_uses and first not in lexicon.senses)


def singular_words(name: str) -> list[str]:
    return [singular_word(word) for word in name.split(" ")]


@cache
def key_of(name: str) -> str:
    """What the spellings of one name share: "web designs" and "webdesign" give the same key.

    A space between digits stays, since "9 11" is not "911".
    """
    return _LOOSE_SPACE.sub("", " ".join(singular_words(name)))


def in_other_script(name: str) -> bool:
    """Whether a name has no Latin letter, and something else that English evidence cannot read."""
    return not name.isascii() and not _LATIN.search(name)
