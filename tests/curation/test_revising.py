"""A run that is published as a difference leaves the graph that a whole copy would."""

import pytest

from ontostore.graph import revising
from ontostore.graph.database import Database
from tests.curation.sites import ANIMALS, faults, tagging

NODES = "MATCH (n:Tag|HiddenTag|SetAside|OntostoreRetired|DraftTag) RETURN labels(n), n {.*, ontostore: 0}"
LINKS = """
MATCH (a)-[r]->(b:Tag|HiddenTag) RETURN coalesce(a.id, a.text), type(r), b.id, properties(r)
"""
DOG = "MATCH (dog:Tag {id: 'dog'}) RETURN dog.ontostore AS generation"
PREPARATIONS = {
    "nothing": lambda store: None,
    "hiding and naming": lambda store: (store.block("toy"), store.rename("cat", "Felix"), store.add("beast")),
    "edges": lambda store: (store.reject("dog", "animal"), store.accept("kitten", "cat")),
    "a merge that was undone": lambda store: (store.merge("hound", "dog"), store.undo()),
}


def graph(store):
    def text(value):
        return repr(sorted(value.items()) if isinstance(value, dict) else value)

    return [sorted(list(map(text, row.values())) for row in store.query_rows(q)[1]) for q in (NODES, LINKS)]


def run_again(store):
    """Returns the graph, and whether `dog` kept its node."""
    before = store.query_rows(DOG)
    store.load(tagging(without=["tail", "Dogs"], new="wolf dog pet"))
    store.extract("scripted", edges=ANIMALS.replace(".8", ".85") + ", wolf>*canids .9, dog>*canids .7")
    assert faults(store) == []
    return graph(store), store.query_rows(DOG) == before


@pytest.mark.parametrize("prepare", PREPARATIONS.values(), ids=list(PREPARATIONS))
def test_the_difference_gives_the_same_graph(store, tmp_path, monkeypatch, prepare):
    prepare(store)
    store.backup(tmp_path / "backup.zip")
    monkeypatch.setattr(revising, "MOST_CHANGED_SHARE", 9)
    revised, in_place = run_again(store)
    store.restore(tmp_path / "backup.zip", confirm=True)
    monkeypatch.setattr(revising, "MOST_CHANGED_SHARE", 0)
    assert in_place
    assert run_again(store) == (revised, False)


def test_a_graph_that_was_regrouped_or_edited_is_written_whole(store, neo4j, monkeypatch):
    monkeypatch.setattr(revising, "MOST_CHANGED_SHARE", 9)
    with Database(neo4j) as database:
        database.rows("MATCH (:Tag {id: 'cat'})-[pair:CO_OCCURS]-() DELETE pair")
    assert not run_again(store)[1]
    store.merge("hound", "dog")
    assert not run_again(store)[1]
