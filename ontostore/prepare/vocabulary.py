"""What cleaning leaves: the terms, and which spelling belongs to which."""

from dataclasses import dataclass

import numpy as np

from ontostore.model import Term
from ontostore.raw import Assignments, Integers


@dataclass(frozen=True)
class Vocabulary:
    terms: list[Term]
    set_aside: dict[str, str]  # each other spelling, with the reason

    def term_of_rows(self, data: Assignments) -> Integers:
        """The position in `terms` of each assignment's tag, or -1."""
        position = {alias: index for index, term in enumerate(self.terms) for alias in term.aliases}
        return np.array([position.get(text, -1) for text in data.spellings], dtype=np.int32)[data.spelling]


def uses_by_spelling(data: Assignments) -> dict[str, int]:
    """How many assignments each spelling has, commonest first."""
    uses = np.bincount(data.spelling, minlength=len(data.spellings))
    return {data.spellings[code]: int(uses[code]) for code in np.argsort(-uses, kind="stable")}
