"""A site's terms with their usage, from which a scene is made."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ontostore.evidence.encoder import DIMENSIONS, Encoder, Floats
from ontostore.evidence.grammar import in_other_script, singular
from ontostore.model import Term
from ontostore.prepare.cooccurrence import Pairs, counted_pairs
from ontostore.prepare.spellings import gathered_spellings, readable
from ontostore.prepare.trust import Usage, usage_of
from ontostore.prepare.vocabulary import Vocabulary
from ontostore.raw import Assignments
from ontostore.scoring.scene import Scene, vectors_of

# A site with more names than this has enough of them to do without those used once.
SMALL_SITE = 3_000


@dataclass(frozen=True)
class Tags:
    vocabulary: Vocabulary
    usage: Usage
    junk: Floats  # NaN until it is judged

    @property
    def terms(self) -> list[Term]:
        return self.vocabulary.terms

    @staticmethod
    def counted(vocabulary: Vocabulary, data: Assignments) -> "Tags":
        usage = usage_of(data, vocabulary.term_of_rows(data), len(vocabulary.terms))
        terms = [
            replace(term, count=count)
            for term, count in zip(vocabulary.terms, usage.items.tolist(), strict=True)
        ]
        return Tags(
            Vocabulary(terms, vocabulary.set_aside), usage, np.full(len(terms), np.nan, dtype=np.float32)
        )

    def without(self, reasons: Mapping[int, str]) -> "Tags":
        """Set these terms aside."""
        kept = np.array([term for term in range(len(self.terms)) if term not in reasons], dtype=np.int64)
        aside = {alias: reason for term, reason in reasons.items() for alias in self.terms[term].aliases}
        return Tags(
            Vocabulary([self.terms[term] for term in kept], self.vocabulary.set_aside | aside),
            self.usage.of(kept),
            self.junk[kept],
        )

    def scene(self, encoder: Encoder | None, most_embedded: int, neighbours: Pairs | None = None) -> Scene:
        names, items = [term.name for term in self.terms], self.usage.items
        embedded = np.argsort(-items, kind="stable")[:most_embedded]
        # The encoder gives all the words that it cannot read the same vector.
        embedded = embedded[[not in_other_script(names[term]) for term in embedded]]
        vectors = np.zeros((len(names), DIMENSIONS), dtype=np.float32)
        vectors[embedded] = vectors_of([names[term] for term in embedded], encoder)
        written = (readable(next(iter(term.aliases))) for term in self.terms)
        return Scene(
            names,
            np.array([singular(name) != name for name in written], dtype=np.float32),
            items,
            self.usage.users,
            self.usage,
            neighbours or counted_pairs(self.usage.trusted),
            vectors,
            self.junk,
            len(names),
            {name: position for position, term in enumerate(self.terms) for name in term.other_names},
        )


def common_tags(data: Assignments, min_items: int | None) -> tuple[Tags, int]:
    """The terms on at least `min_items` items, and that floor, which by default follows the site's size."""
    tags = Tags.counted(gathered_spellings(data), data)
    floor = min_items or (1 if len(tags.terms) <= SMALL_SITE else 2)
    rare = np.flatnonzero(tags.usage.items < floor).tolist()
    return tags.without(dict.fromkeys(rare, f"rare: it is on fewer than {floor} items")), floor
