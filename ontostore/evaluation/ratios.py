"""Ratios that may be undefined, which is None."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Self

_Z = NormalDist().inv_cdf(0.975)


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Prf:
    precision: float | None
    recall: float | None
    f: float | None

    @classmethod
    def of(cls, precision: float | None, recall: float | None) -> Self:
        if precision is None or recall is None:
            return cls(precision, recall, None)
        return cls(precision, recall, ratio(2 * precision * recall, precision + recall))


@dataclass(frozen=True)
class Share:
    """`count` of `total`, with Wilson's 95% interval."""

    count: int
    total: int
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, count: int, total: int) -> Self:
        if not total:
            return cls(count, total)
        centre = (count + _Z**2 / 2) / (total + _Z**2)
        margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
        return cls(count, total, count / total, max(0.0, centre - margin), min(1.0, centre + margin))
