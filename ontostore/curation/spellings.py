"""Which of a concept's spellings a person means by naming one."""

import re
from collections.abc import Callable

from ontostore.curation.decision import Ref
from ontostore.names import normalised, slug

_ENDING = re.compile(r"(?<=..)(ies|es|s|e|y)$")


def stem(text: str) -> str:
    """Rough on purpose: it only ever compares spellings that are in one concept already."""
    return _ENDING.sub("", normalised(text).replace(" ", ""))


def part_named(concept: Ref, text: str, *, finely: bool = False) -> Ref | None:
    """The spellings that go with `text` and not with the concept's label; None if `text` is its name.

    They are those of the same word or, `finely`, failing that of the same name, or else `text` alone.
    """
    keys: tuple[Callable[[str], str], ...] = (stem, normalised, str) if finely else (stem,)
    for key in keys:
        if key(text) != key(concept.label):
            spellings = tuple(alias for alias in concept.spellings if key(alias) == key(text))
            if not 0 < len(spellings) < len(concept.spellings):
                return None
            label = text if key is str else normalised(text)
            return Ref(slug(label), label, spellings)
    return None


def parts(concept: Ref) -> list[Ref]:
    """Each other word in a concept or, if it has none, each other name."""
    for finely in (False, True):
        others = (text for text in concept.spellings if normalised(text) != normalised(concept.label))
        found: dict[tuple[str, ...], Ref] = {}
        for text in sorted(others, key=len):
            if part := part_named(concept, text, finely=finely):
                found.setdefault(part.spellings, part)
        if found:
            return list(found.values())
    return []
