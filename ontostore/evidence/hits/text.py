"""Counting phrases in running text, with both terms in the singular or the plural."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable

import ahocorasick

from ontostore.evidence.grammar import plurals
from ontostore.evidence.hits import Phrase

# Sentence marks become words of their own, so that no phrase is found across one.
_WORD = re.compile(r"(?:(?<!\S)\.)?[^\W_]+(?:[./&][^\W_]+)*[+#]*|'s\b|(?<=s)'(?!\w)|\n\s*\n|[^\w\s\-,\"“”*]")
_LIST_COMMA = re.compile(r",(?!\s*(?:such as|including|especially)\b)")


def tokenised(text: str) -> str:
    """`text` as lower-case words, each between two spaces."""
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    words = _WORD.findall(_LIST_COMMA.sub(" ; ", text))
    return " " + " ".join(words).replace("s ' ", "s 's ") + " "


class Text:
    """One pass finds every term; a phrase is two of them with its link between."""

    def __init__(self, passages: Callable[[], Iterable[str]], digest: str) -> None:
        self._passages = passages
        self.digest = digest
        self._counted: dict[Phrase, int] = {}

    def expect(self, phrases: Iterable[Phrase]) -> str:
        """Counting them all now spares later stages a pass each."""
        self._counted = self._count(set(phrases))
        return (
            f"{sum(map(bool, self._counted.values())):,} of {len(self._counted):,} phrases occur in the text"
        )

    def counts(self, phrases: Collection[Phrase]) -> dict[Phrase, int]:
        self._counted |= self._count({phrase for phrase in phrases if phrase not in self._counted})
        return {phrase: self._counted[phrase] for phrase in phrases}

    def _count(self, phrases: Collection[Phrase]) -> dict[Phrase, int]:
        hits = dict.fromkeys(phrases, 0)
        if not hits:
            return hits
        terms = _automaton({term for phrase in phrases for term in (phrase.left, phrase.right)})
        links = {link: tokenised(link).replace("  ", " ") for link in {phrase.link for phrase in phrases}}
        for passage in self._passages():
            for phrase, count in _phrases_in(tokenised(passage), terms, links, hits).items():
                hits[phrase] += count
        return hits


def _automaton(terms: set[str]) -> ahocorasick.Automaton:
    meanings = defaultdict(set)
    for term in terms:
        for form in (term, *plurals(term)):
            meanings[tokenised(form)].add(term)
    automaton = ahocorasick.Automaton()
    for form, meant in meanings.items():
        automaton.add_word(form, (len(form), meant))
    automaton.make_automaton()
    return automaton


def _phrases_in(
    text: str, terms: ahocorasick.Automaton, links: dict[str, str], wanted: Collection[Phrase]
) -> Counter[Phrase]:
    found: Counter[Phrase] = Counter()
    # Where the second term of a phrase would start: the first term and the link that lead there.
    awaited: dict[int, list[tuple[set[str], str]]] = defaultdict(list)
    worded = tuple(written for written in links.values() if written.strip())
    adjacent = [(link, written) for link, written in links.items() if not written.strip()]
    for end, (length, meant) in terms.iter(text):
        for lefts, link in awaited.get(end - length + 1, ()):
            found.update(p for left in lefts for right in meant if (p := Phrase(left, link, right)) in wanted)
        # Most terms are followed by no linking word, which one test shows.
        for link, written in links.items() if text.startswith(worded, end) else adjacent:
            if text.startswith(written, end):
                awaited[end + len(written) - 1].append((meant, link))
    return found
