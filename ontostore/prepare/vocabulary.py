"""What cleaning leaves: the terms, and which spelling belongs to which."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ontostore.model import Term
from ontostore.raw import Assignments, Integers


@dataclass(frozen=True)
class Vocabulary:
    terms: list[Term]
    set_aside: dict[str, str]  # each other spelling, with the reason

    def term_of_spellings(self, spellings: pa.Array) -> Integers:
        """The position in `terms` of each spelling, or -1."""
        aliases = pa.array([alias for term in self.terms for alias in term.aliases], spellings.type)
        position = np.repeat(np.arange(len(self.terms)), [len(term.aliases) for term in self.terms])
        return np.append(position, -1).astype(np.int32)[
            pc.index_in(spellings, aliases).fill_null(-1).to_numpy()
        ]

    def term_of_rows(self, data: Assignments) -> Integers:
        return self.term_of_spellings(pa.array(data.spellings, pa.large_string()))[data.spelling]


def uses_by_spelling(data: Assignments) -> dict[str, int]:
    """How many assignments each spelling has, commonest first."""
    uses = np.bincount(data.spelling, minlength=len(data.spellings))
    return {data.spellings[code]: int(uses[code]) for code in np.argsort(-uses, kind="stable")}
