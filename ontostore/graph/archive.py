"""A run's draft, packed so that a rollback can write it again with no scoring and no raw data."""

from collections.abc import Iterable
from typing import Any

from ontostore.graph.ontology import proposal_rows, select
from ontostore.graph.packing import pack, unpack
from ontostore.graph.writer import Writer
from ontostore.model import Edge

PAGE_TAGS = 1000


def packed_draft(writer: Writer) -> bytes:
    """Pairs are kept by their first end, and name the second by its position."""
    tags = [row["facts"] for row in writer.run("history/draft_tags")]
    position = {tag["id"]: index for index, tag in enumerate(tags)}
    pairs, candidates = [], []
    for start in range(0, len(tags), PAGE_TAGS):
        for row in writer.run(
            "history/draft_pairs", ids=[tag["id"] for tag in tags[start : start + PAGE_TAGS]]
        ):
            first = position[row["id"]]
            pairs.append((first, [position[id] for id in row["others"]], row["counts"]))
            candidates += [(first, position[id], facts) for id, facts in row["candidates"]]
    [set_aside] = writer.run("history/draft_set_aside")
    return pack({"tags": tags, "pairs": pairs, "candidates": candidates, "set_aside": set_aside})


def stored_draft(writer: Writer, run: int) -> bytes:
    return select(writer.database, "history/draft", id=run)[0]["data"]


def redraft(writer: Writer, data: bytes, proposals: Iterable[Edge]) -> None:
    """Write a packed draft. Its tags are joined to their spellings when it is made current."""
    draft = unpack(data)
    ids = [tag["id"] for tag in draft["tags"]]
    writer.run_batches("history/redraft_tags", {"tags": draft["tags"]}, "Writing concepts")
    writer.run_batches("draft/set_aside", draft["set_aside"], "Writing tags set aside")
    pairs = [
        (first, second, count)
        for first, seconds, counts in draft["pairs"]
        for second, count in zip(seconds, counts, strict=True)
    ]

    def batch(rows: slice) -> dict[str, Any]:
        used: dict[int, int] = {}
        first, second = ([used.setdefault(pair[end], len(used)) for pair in pairs[rows]] for end in (0, 1))
        return {
            "ids": [ids[i] for i in used],
            "first": first,
            "second": second,
            "count": [p[2] for p in pairs[rows]],
        }

    writer.run_slices("draft/cooccurrences", len(pairs), batch, "Writing co-occurrences")
    candidates = [(ids[first], ids[second], facts) for first, second, facts in draft["candidates"]]
    writer.run_batches("history/redraft_candidates", {"pairs": candidates}, "Writing verdicts")
    writer.run_batches("draft/propose", {"edges": proposal_rows(proposals)}, "Writing proposed edges")
