"""Counts from the titles of the loaded items."""

from collections.abc import Iterator
from itertools import islice

from ontostore.errors import InputError
from ontostore.evidence.hits import Surroundings
from ontostore.evidence.hits.text import Text

TITLES_IN_PASSAGE = 5_000


def source(argument: str, surroundings: Surroundings) -> Text:
    def passages() -> Iterator[str]:
        titles = iter(surroundings.item_texts())
        if not (some := list(islice(titles, TITLES_IN_PASSAGE))):
            raise InputError(
                "--hits items counts phrases in titles, and no item has one; load a title column."
            )
        while some:
            yield " | ".join(some)
            some = list(islice(titles, TITLES_IN_PASSAGE))

    # The titles are part of the input, which a run's digest already covers.
    return Text(passages, digest="items")
