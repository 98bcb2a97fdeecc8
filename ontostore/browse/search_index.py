"""Finding concepts by the start, or any part, of a label or alias."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ontostore.model import Concept
from ontostore.names import normalised

SHORTEST_MISTYPED = 4
LEAST_LIKENESS = 0.7


# Cached, since each decision makes a new index of nearly the same texts.
@lru_cache(maxsize=200_000)
def folded(text: str) -> str:
    """Without case, separators or accents.

    >>> folded("Jalapeño_Poppers")
    'jalapeno poppers'
    """
    letters = unicodedata.normalize("NFD", normalised(text).casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


class SearchIndex:
    def __init__(self, concepts: Sequence[Concept]) -> None:
        self._texts: list[str] = []
        self._entries: list[tuple[Concept, str | None]] = []
        for concept in concepts:
            names: dict[str, str | None] = {folded(concept.label): None}
            for alias in (*concept.aliases, *concept.synonyms):
                names.setdefault(folded(alias), alias)
            self._texts += names
            self._entries += [(concept, alias) for alias in names.values()]

    def find(self, text: str) -> dict[str, str | None]:
        """Ids, best first, each with the alias that matched if its label did not."""
        if not (sought := folded(text)):
            return {}
        words = sought.split()
        longest = max(words, key=len)
        ranked = []
        for position, name in enumerate(self._texts):
            if longest in name and all(word in name for word in words):
                concept, alias = self._entries[position]
                ranked.append((_fit(sought, name), alias is not None, -concept.count, position))
        positions = [rank[-1] for rank in sorted(ranked)] or self._mistyped(sought)
        found: dict[str, str | None] = {}
        for position in positions:
            concept, alias = self._entries[position]
            found.setdefault(concept.id, alias)
        return found

    def _mistyped(self, sought: str) -> list[int]:
        if len(sought) < SHORTEST_MISTYPED:
            return []
        close = process.extract(
            sought, self._texts, scorer=OSA.normalized_similarity, score_cutoff=LEAST_LIKENESS, limit=10
        )
        return [position for _, _, position in close]


def _fit(sought: str, name: str) -> int:
    if name == sought:
        return 0
    if name.startswith(sought):
        return 1
    return 2 if f" {sought}" in name else 3
