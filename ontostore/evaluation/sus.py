"""The System Usability Scale (Brooke, 1996)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean, stdev

from ontostore.errors import InputError

ITEMS = 10


@dataclass(frozen=True)
class SusSummary:
    forms: int
    mean: float | None
    sd: float | None  # of the sample, so it needs two forms


def sus_score(answers: Sequence[int]) -> float:
    """From 0 to 100, for ten answers from 1 (strongly disagree) to 5 (strongly agree).

    >>> sus_score([4, 2, 4, 1, 3, 2, 5, 2, 4, 3])
    75.0
    """
    if len(answers) != ITEMS or any(answer not in range(1, 6) for answer in answers):
        raise InputError(
            f"The SUS form is incomplete; answer all {ITEMS} items with a whole number from 1 to 5."
        )
    return 2.5 * (sum(odd - 1 for odd in answers[::2]) + sum(5 - even for even in answers[1::2]))


def sus_summary(forms: Iterable[Sequence[int]]) -> SusSummary:
    scores = [float(sus_score(answers)) for answers in forms]
    return SusSummary(
        len(scores), mean(scores) if scores else None, stdev(scores) if len(scores) > 1 else None
    )
