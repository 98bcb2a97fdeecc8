"""Sources of phrase counts, which stand in for the paper's search engine."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from ontostore.errors import InputError

SOURCES = {
    "table": "table:FILE",
    "corpus": "corpus:PATH",
    "items": "items",
    "lm": "lm[:MODEL]",
    "infini-gram": "infini-gram[:INDEX]",
}


class Phrase(NamedTuple):
    """Two terms in the singular, and the words between them: ("animal", " such as ", "dog")."""

    left: str
    link: str
    right: str

    def __str__(self) -> str:
        return self.left + self.link + self.right


class HitSource(Protocol):
    digest: str  # changes whenever the counts would

    def counts(self, phrases: Collection[Phrase]) -> dict[Phrase, int]:
        """The hits of every phrase. A failed look-up raises; it is never a zero."""


@runtime_checkable
class SlowSource(Protocol):
    def expect(self, phrases: Iterable[Phrase]) -> str:
        """Hear of most phrases before any is asked for. Says what they will cost, or raises if that is too much."""


@dataclass(frozen=True)
class Surroundings:
    """What a source may use of the store."""

    item_texts: Callable[[], Iterable[str]]
    cache: Path


def hit_source(specification: str, surroundings: Surroundings) -> HitSource:
    """Open a source such as "table:hits.csv". Each has a module here with `source(argument, surroundings)`."""
    kind, _, argument = specification.partition(":")
    if kind not in SOURCES or (not argument and SOURCES[kind].startswith(f"{kind}:")):
        raise InputError(
            f"{specification!r} is not a hit source; give --hits one of {', '.join(SOURCES.values())}."
        )
    return import_module(f"{__name__}.{kind.replace('-', '_')}").source(argument, surroundings)
