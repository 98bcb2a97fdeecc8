"""Depth, children and the area under the tree."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ontostore.evaluation.ratios import ratio
from ontostore.evaluation.taxonomy import Pair


@dataclass(frozen=True)
class Shape:
    edges: int
    max_depth: int
    mean_depth: float | None
    mean_children: float | None
    aut: float
    levels: list[int]  # the number of concepts at each depth, from 1


def shape(edges: Iterable[Pair], concepts: Iterable[str] = ()) -> Shape:
    """The shape of (child, parent) edges, and of any `concepts` that stand beside them."""
    pairs = {(child, parent) for child, parent in edges if child != parent}
    depth = depths(pairs, concepts)
    levels = [count for _, count in sorted(Counter(depth.values()).items())]
    rooted = [1, *levels] if levels and levels[0] > 1 else levels
    return Shape(
        edges=len(pairs),
        max_depth=len(levels),
        mean_depth=ratio(sum(depth.values()), len(depth)),
        mean_children=ratio(len(pairs), len({parent for _, parent in pairs})),
        aut=sum(upper + lower for upper, lower in pairwise(rooted)) / 2,
        levels=levels,
    )


def depths(edges: Iterable[Pair], concepts: Iterable[str] = ()) -> dict[str, int]:
    """The longest path to each concept from a virtual root. An edge that closes a cycle is passed over."""
    parents: dict[str, list[str]] = defaultdict(list)
    for child, parent in sorted(edges):
        parents[child].append(parent)
    # A concept has depth 0 while its own ancestors are being visited.
    depth: dict[str, int] = {}
    stack = [(concept, False) for concept in sorted({*concepts, *parents})]
    while stack:
        concept, parents_are_done = stack.pop()
        if parents_are_done:
            depth[concept] = 1 + max((depth[parent] for parent in parents[concept]), default=0)
        elif concept not in depth:
            depth[concept] = 0
            stack += [(concept, True), *((parent, False) for parent in parents[concept])]
    return depth
