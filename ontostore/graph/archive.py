"""A run's draft, packed so that a rollback can write it again with no scoring and no raw data."""

from collections.abc import Iterable

import numpy as np

from ontostore.graph.draft import Draft
from ontostore.graph.ontology import select
from ontostore.graph.packing import pack, unpack
from ontostore.graph.writer import Writer
from ontostore.model import Edge


def packed_draft(draft: Draft) -> bytes:
    """Pairs are kept by their first end, and name the second by its position among the tags."""
    position = {tag["id"]: index for index, tag in enumerate(draft.tags)}
    pairs = []
    for ids, rarer, commoner, count in draft.cooccurrences:
        order, places = (
            np.argsort(rarer, kind="stable"),
            np.array([position[id] for id in ids], dtype=np.int64),
        )
        firsts, starts = np.unique(places[rarer[order]], return_index=True)
        ends = np.searchsorted(rarer[order], rarer[order][starts], side="right")
        seconds, counts = places[commoner[order]].tolist(), count[order].tolist()
        spans = zip(firsts.tolist(), map(slice, starts.tolist(), ends.tolist()), strict=True)
        pairs += [(first, seconds[span], counts[span]) for first, span in spans]
    candidates = [(position[first], position[second], facts) for first, second, facts in draft.candidates()]
    set_aside = {"text": list(draft.reasons), "reason": list(draft.reasons.values())}
    return pack({"tags": draft.tags, "pairs": pairs, "candidates": candidates, "set_aside": set_aside})


def stored_draft(writer: Writer, run: int) -> bytes:
    return select(writer.database, "history/draft", id=run)[0]["data"]


def redraft(writer: Writer, data: bytes, proposals: Iterable[Edge]) -> None:
    """Write a packed draft."""
    parts, draft = unpack(data), Draft(writer)
    ids = [tag["id"] for tag in parts["tags"]]
    draft.add_rows(parts["tags"])
    draft.set_aside(dict(zip(parts["set_aside"]["text"], parts["set_aside"]["reason"], strict=True)))
    columns = (
        [first for first, seconds, _ in parts["pairs"] for _ in seconds],
        [second for _, seconds, _ in parts["pairs"] for second in seconds],
        [count for *_, counts in parts["pairs"] for count in counts],
    )
    draft.add_cooccurrences(ids, *np.array(columns, dtype=np.int64))
    draft.add_candidates((ids[first], ids[second], facts) for first, second, facts in parts["candidates"])
    draft.propose(proposals)
    draft.write()
