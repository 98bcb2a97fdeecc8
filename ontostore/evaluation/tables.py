"""A comparison as tables of text, for the terminal and for the report."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ontostore.evaluation.comparison import Comparison, Scores
from ontostore.evaluation.overlap import Overlap
from ontostore.evaluation.ratios import Share
from ontostore.evaluation.sampling import FIVE_WAYS

T = TypeVar("T")

UNDEFINED = "-"
CAPTIONS = {
    "judgements": "Precision is the share of judged edges that are correct, with its 95% interval.",
    "the gold standard": (
        "An edge is checked if the gold standard has both ends, and is correct if the parent is any ancestor there. "
        "True edges that the standard lacks count as wrong."
    ),
    "WordNet": (
        "An edge is checked if WordNet has both ends, and is correct if the parent is a hypernym of any sense. "
        "True edges that WordNet lacks count as wrong."
    ),
}


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    caption: str = ""


def number(value: float | None, decimals: int = 2) -> str:
    return UNDEFINED if value is None else f"{value:,.{decimals}f}"


def interval(share: Share) -> str:
    return f"{share.value:.2f} ({share.low:.2f}-{share.high:.2f})" if share.total else UNDEFINED


def fraction(share: Share) -> str:
    return f"{number(share.value)} of {share.total:,}" if share.total else UNDEFINED


def tables(comparison: Comparison) -> Iterator[Table]:
    methods = comparison.methods
    first = next(iter(methods.values()))
    yield _output(comparison)
    for relation in first.precision:
        if relation != "HAS_A" or any(scores.parts for scores in methods.values()):
            yield _correct(comparison, relation)
    if first.five_way:
        yield _table(
            "Five-way judgement",
            methods,
            lambda s: {way.value: number(s.five_way[way].value) for way in FIVE_WAYS},
        )
    if first.gold:
        yield from _gold(methods)
    yield _table("WordNet validation", methods, _wordnet)
    if comparison.hit_rate:
        yield _table(
            "HitRate",
            comparison.hit_rate,
            lambda rates: {
                "tags": f"{rates.tags:,}",
                "at 0": number(rates.at_zero),
                "above 0.5": number(rates.above_half),
                "tags in each tenth": " ".join(map(str, rates.histogram)),
            },
            "The share of a tag's items that also have one of its parents. In the closed world the parents are "
            "those of the correct edges; the open world adds WordNet ancestors that are tags.",
            subject="world",
        )


def _table(
    title: str,
    rows: Mapping[str, T],
    cells: Callable[[T], dict[str, str]],
    caption: str = "",
    subject: str = "method",
) -> Table:
    filled = {name: cells(row) for name, row in rows.items()}
    columns = list(dict.fromkeys(column for row in filled.values() for column in row))
    body = [[name, *(row.get(column, UNDEFINED) for column in columns)] for name, row in filled.items()]
    return Table(title, [subject, *columns], body, caption)


def _output(comparison: Comparison) -> Table:
    def cells(method: str) -> dict[str, str]:
        scores, seconds = comparison.methods[method], comparison.seconds.get(method)
        return {
            "concepts": f"{scores.concepts:,}",
            "edges": f"{scores.edges:,}",
            "HAS_A": f"{scores.parts:,}",
            "max depth": str(scores.shape.max_depth),
            "mean depth": number(scores.shape.mean_depth),
            "children": number(scores.shape.mean_children),
            "AUT": number(scores.shape.aut, 1),
        } | ({} if seconds is None else {"seconds": number(seconds, 1)})

    floor = (
        f"Tags, items and users have {comparison.floor:,} assignments or more." if comparison.floor else ""
    )
    return _table("Output", {method: method for method in comparison.methods}, cells, floor)


def _correct(comparison: Comparison, relation: str) -> Table:
    def cells(scores: Scores) -> dict[str, str]:
        share = scores.precision[relation]
        found = {"checked": f"{share.total:,}", "correct": f"{share.count:,}", "precision": interval(share)}
        if relation in scores.relative_recall:
            found["relative recall"] = number(scores.relative_recall[relation])
        if shape := scores.correct_shape.get(relation):
            found["max depth"] = str(shape.max_depth)
            found |= {"mean depth": number(shape.mean_depth), "children": number(shape.mean_children)}
        return found

    caption = CAPTIONS[comparison.basis] if relation == "IS_A" else ""
    return _table(f"Correct {relation} edges, by {comparison.basis}", comparison.methods, cells, caption)


def _gold(methods: Mapping[str, Scores]) -> Iterator[Table]:
    gold = {method: scores.gold for method, scores in methods.items() if scores.gold}
    first = next(iter(gold.values()))
    caption = (
        f"It has {first.overall.gold:,} concepts. L is lexical and T is taxonomic precision, recall or F."
    )
    yield _table("Against the gold standard", gold, lambda own: _overlap(own.overall), caption)
    if first.pooled:
        pooled = {method: own.pooled for method, own in gold.items() if own.pooled}
        yield _table("Subtrees, pooled", pooled, _overlap)
        yield _table(
            "Subtrees, LF / TF",
            gold,
            lambda own: {
                root: f"{number(part.lexical.f)} / {number(part.taxonomic.f)}"
                for root, part in own.subtrees.items()
            },
        )


def _overlap(overlap: Overlap) -> dict[str, str]:
    measures = {
        kind + letter: number(value, 3)
        for kind, scores in (("L", overlap.lexical), ("T", overlap.taxonomic))
        for letter, value in zip("PRF", (scores.precision, scores.recall, scores.f), strict=True)
    }
    return {"in common": f"{overlap.common:,}"} | measures


def _wordnet(scores: Scores) -> dict[str, str]:
    found = {
        "all edges": fraction(scores.wordnet.all_edges),
        "both ends known": fraction(scores.wordnet.known_edges),
    }
    if rates := scores.missing_edge_rate:
        found |= {"missing, all": number(rates["all_edges"]), "missing, known": number(rates["known_edges"])}
    return found
