"""The numbers behind the report's charts. The template draws them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ontostore.evaluation.comparison import Comparison, Scores
from ontostore.evaluation.tables import number

T = TypeVar("T")


@dataclass(frozen=True)
class Bar:
    series: str
    text: str
    length: float  # as a share of the axis, like `low` and `high`
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    series: list[str]
    groups: dict[str, list[Bar]]
    axis_end: str


def bar_charts(comparison: Comparison) -> Iterator[Chart]:
    methods, basis = comparison.methods, comparison.basis
    first = next(iter(methods.values()))
    has_parts = any(scores.parts for scores in methods.values())
    relations = [relation for relation in first.precision if relation != "HAS_A" or has_parts]
    groups = {
        method: [
            Bar(relation, number(share.value), share.value or 0, share.low, share.high)
            for relation, share in scores.precision.items()
            if relation in relations
        ]
        for method, scores in methods.items()
    }
    yield Chart(f"Precision by {basis}, with 95% intervals", relations, groups, "1")
    if first.relative_recall:
        yield _chart("Relative recall", methods, lambda scores: scores.relative_recall, end=1)
    if any(scores.correct_shape for scores in methods.values()):
        yield _chart("Depth of the correct edges", methods, _depths, decimals=1)
        yield _chart(
            "Children of a parent, on correct edges",
            methods,
            lambda scores: {
                relation: shape.mean_children for relation, shape in scores.correct_shape.items()
            },
            decimals=1,
        )
    if gold := {method: scores.gold.overall for method, scores in methods.items() if scores.gold}:
        yield _chart("Lexical scores", gold, lambda overall: vars(overall.lexical), end=1)
        yield _chart("Taxonomic scores", gold, lambda overall: vars(overall.taxonomic), end=1)
    if first.five_way:
        yield _chart(
            "Five-way judgement",
            methods,
            lambda scores: {k: v.value for k, v in scores.five_way.items()},
            end=1,
        )
    yield _chart(
        "Area under the tree, on all edges", methods, lambda scores: {"AUT": scores.shape.aut}, decimals=1
    )


def _depths(scores: Scores) -> dict[str, float | None]:
    return {
        f"{relation} {name}": depth
        for relation, shape in scores.correct_shape.items()
        for name, depth in (("maximum", shape.max_depth), ("mean", shape.mean_depth))
    }


def _chart(
    title: str,
    rows: Mapping[str, T],
    values: Callable[[T], Mapping[str, float | None]],
    *,
    end: float | None = None,
    decimals: int = 2,
) -> Chart:
    filled = {name: values(row) for name, row in rows.items()}
    series = list(dict.fromkeys(name for row in filled.values() for name in row))
    end = end or max((value or 0 for row in filled.values() for value in row.values()), default=0) or 1
    groups = {
        name: [Bar(one, number(row.get(one), decimals), (row.get(one) or 0) / end) for one in series]
        for name, row in filled.items()
    }
    return Chart(title, series, groups, number(end, 0 if end == int(end) else decimals))
