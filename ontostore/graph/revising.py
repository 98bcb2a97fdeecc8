"""A run that is much like the current one, written as the difference between the two."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ontostore.graph.archive import stored_draft
from ontostore.graph.database import Row, Transaction
from ontostore.graph.draft import Draft
from ontostore.graph.item_links.room import nodes_in_one_switch
from ontostore.graph.ontology import proposal_facts, result_of
from ontostore.graph.packing import unpack
from ontostore.graph.queries import statements
from ontostore.graph.writer import Writer
from ontostore.model import Edge

Key = TypeVar("Key", bound=Hashable)

# A change takes up to this many times the memory of a relabelled node.
_NODES_FOR_CHANGE = 3
# Changing a relationship costs about what creating one and deleting another does.
MOST_CHANGED_SHARE = 0.75


@dataclass(frozen=True)
class Revision:
    """The parameters of the statements that make the change."""

    parameters: dict[str, Any]

    def __call__(self, transaction: Transaction) -> None:
        for name in ("show/concepts", "revise/findings", "revise/switch"):
            for statement in statements(name):
                used = {key: value for key, value in self.parameters.items() if f"${key}" in statement}
                transaction.rows(statement, **used)


def revision(writer: Writer, draft: Draft) -> Revision | None:
    """None if the draft is better written whole, or the graph is not as the current run left it."""
    if draft.is_written or (run := writer.state.run) is None:
        return None
    old = unpack(stored_draft(writer, run))
    ids = [tag["id"] for tag in old["tags"]]
    old_pairs = {
        (ids[first], ids[second]): count
        for first, seconds, counts in old["pairs"]
        for second, count in zip(seconds, counts, strict=True)
    }
    pairs = {
        (names[first], names[second]): count
        for names, *columns in draft.cooccurrences
        for first, second, count in zip(*(column.tolist() for column in columns), strict=True)
    }
    old_proposals, proposals = (
        _by_ends(result_of(writer.database, run).proposals),
        _by_ends(draft.proposals()),
    )
    standing = {
        tag["id"]: {key: value for key, value in tag.items() if value is not None}
        for tag in writer.run("revise/standing")[0]["tags"]
    }
    # Merges and splits replace pairs, and so may a person's own Cypher.
    if (
        any("regrouped" in tag for tag in standing.values())
        or not standing.keys() >= set(ids)
        or sum(row["findings"] for row in writer.run("revise/count_findings"))
        != len(old_pairs) + len(old_proposals)
        or writer.run("curate/misspelled")
        or len(proposals) != len(draft.proposals())
    ):
        return None
    changes: dict[str, list[Any]] = _concepts(standing, {tag["id"]: tag for tag in draft.tags}) | {
        "lost_pairs": [key for key in old_pairs if key not in pairs],
        "pairs": [(*key, pairs[key]) for key in _changed(old_pairs, pairs)],
        "lost_proposals": [key for key in old_proposals if key not in proposals],
        "proposals": [(*key, proposal_facts(proposals[key])) for key in _changed(old_proposals, proposals)],
        "candidates": draft.candidates(),
    }
    whole = len(draft.tags) + len(pairs) + len(proposals) + len(draft.candidates())
    most = min(MOST_CHANGED_SHARE * whole, nodes_in_one_switch(writer.database) / _NODES_FOR_CHANGE)
    if sum(map(len, changes.values())) > most:
        return None
    return Revision(changes | {"generation": writer.generation})


def _by_ends(edges: list[Edge]) -> dict[tuple[str, str, str], Edge]:
    return {(edge.subject, edge.relation.value, edge.object): edge for edge in edges}


def _changed(old: Mapping[Key, object], new: Mapping[Key, object]) -> list[Key]:
    return [key for key, value in new.items() if old.get(key) != value]


def _concepts(standing: dict[str, Row], tags: dict[str, Row]) -> dict[str, list[Any]]:
    """Back to what the run made, without what decisions added: they are applied again afterwards."""
    hidden = {id for id, tag in standing.items() if tag.pop("hidden", False)}
    return {
        "arriving": sorted(hidden),
        "tags": [dict.fromkeys(standing.get(id, ())) | tags[id] for id in _changed(standing, tags)],
        "respelled": [
            id
            for id, tag in tags.items()
            if id in hidden or standing.get(id, {}).get("aliases") != tag["aliases"]
        ],
        "leaving": [id for id in standing if id not in tags],
    }
