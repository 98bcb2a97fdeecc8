import json
from dataclasses import asdict

import pytest

from ontostore import InputError
from tests.curation.sites import ANIMALS, concepts, edges, faults, tagging

START = {"poodle>dog", "dog>animal", "cat>animal", "hound>toy", "tail<dog"}


def test_an_edge_nobody_proposed_is_accepted_at_once_and_explained(store):
    outcome = store.accept("kitten", "cat", note="young ones")
    assert list(map(str, outcome.added)) == ["kitten IS_A cat"]
    assert edges(store) == START | {"kitten>cat"}
    [entry] = store.explain("kitten", "cat").decisions
    assert (entry.by, entry.note, entry.at[-1]) == ("ada", "young ones", "Z")
    assert json.loads(json.dumps(asdict(outcome)))["decisions"][0]["summary"] == "accept kitten IS_A cat"


def test_rejecting_restores_the_shortcut_and_undo_takes_all_back(store):
    before = store.export(format="json")
    outcome = store.reject("dog", "animal", by="grace")
    assert edges(store) == START - {"dog>animal"} | {"poodle>animal"}
    assert (list(map(str, outcome.added)), outcome.notes) == (["poodle IS_A animal"], [])
    explanation = store.explain("dog", "animal")
    assert (explanation.verdict, explanation.stage) == ("refused", "decision")
    assert "by grace" in str(explanation) and "proposed dog IS_A animal (confidence 0.80" in str(explanation)
    store.undo()
    assert store.export(format="json") == before
    assert store.decisions() == []
    assert [(each.action, each.undone) for each in store.decisions(undone=True)] == [
        ("reject", True),
        ("undo", False),
    ]
    store.undo(2)
    assert "dog>animal" not in edges(store)


def test_a_rejected_edge_that_another_path_implies_is_reported_with_the_path(store):
    [note] = store.reject("poodle", "animal").notes
    assert "poodle → dog → animal" in note
    assert [finding.kind for finding in store.check()] == ["still implied"]


def test_a_rejected_edge_does_not_come_back_through_an_alias(store):
    store.reject("dog", "toy")
    store.merge("hound", "dog")
    assert "dog>toy" not in edges(store)


def test_a_rejection_follows_a_spelling_that_a_run_no_longer_merges(store):
    store.reject("dog", "animal")
    store.extract("scripted", edges="dogs>animal .9, dogs>pet .9", plurals=False)
    assert edges(store) == {"dogs>pet"}


@pytest.mark.parametrize(
    ("decide", "cycle"),
    [
        (lambda store: store.accept("animal", "poodle"), "animal → poodle → dog → animal"),
        (lambda store: store.move("cat", "animal", to="dog"), "animal → dog → animal"),
        (lambda store: store.merge("poodle", "animal"), "animal → dog → animal"),
        (lambda store: store.accept("animal", "tail"), r"animal → tail → \(part of\) dog → animal"),
    ],
)
def test_a_cycle_is_refused_and_shown(store, decide, cycle):
    with pytest.raises(InputError, match=cycle):
        decide(store)
    assert (edges(store), store.decisions(undone=True)) == (START, [])


def test_a_later_run_gives_way_where_it_contradicts_a_decision(store):
    store.accept("kitten", "cat")
    store.extract("scripted", edges="cat>kitten 1")
    assert edges(store) == {"kitten>cat"}


def test_decisions_wait_while_their_tag_is_absent(store):
    store.accept("kitten", "cat")
    store.reject("hound", "toy")
    store.rename("kitten", "Kitten")
    store.load(tagging(without={"kitten", "hound"}))
    assert "3" in store.extract("scripted", edges=ANIMALS, min_confidence=0.5).notes[0]
    assert edges(store) == START - {"hound>toy"}
    assert [finding.kind for finding in store.check()] == ["waiting"] * 3
    store.load(tagging())
    store.extract("scripted", edges=ANIMALS, min_confidence=0.5)
    assert edges(store) == START - {"hound>toy"} | {"Kitten>cat"}


def test_a_move_replaces_every_parent_now_and_later(store):
    store.move("poodle", "cat", to="pet")
    store.extract("scripted", edges="poodle>toy .9, cat>animal .9, dog>animal .9")
    assert edges(store) == {"poodle>pet", "cat>pet", "dog>animal"}
    assert store.explain("poodle", "toy").decisions[0].action == "move"
    store.accept("cat", "animal")
    assert {"cat>pet", "cat>animal"} < edges(store)


def test_a_part_is_meant_in_either_order_and_stays_a_true_part(store):
    store.accept("dog", "tail")
    store.accept("tail", "cat", relation="HAS_A")
    parts = {
        edge.subject: (edge.decided, edge.true_part)
        for edge in store.ontology().edges
        if edge.object == "tail"
    }
    assert parts == {"dog": (True, True), "cat": (True, False)}
    store.reject("tail", "dog")
    assert edges(store) == START - {"tail<dog"} | {"tail<cat"}


def test_a_grouping_that_was_accepted_outlives_the_method_that_made_it(store):
    store.extract("scripted", edges="dog>*mammal .9, cat>*mammal .9")
    store.accept("dog", "mammal")
    store.extract("scripted", edges="")
    assert edges(store) == {"dog>mammal"}
    assert concepts(store)["mammal"].id == "group/mammal"


def test_decisions_hold_at_another_least_confidence(store):
    store.reject("cat", "animal")
    store.merge("hound", "dog")
    preview = store.ontology(min_confidence=0.2)
    store.extract("scripted", edges=ANIMALS, min_confidence=0.2)
    assert store.ontology().concepts == preview.concepts and store.ontology().edges == preview.edges
    assert {"cat>pet"} == {edge for edge in edges(store) if edge.startswith("cat")}
    assert faults(store) == []


def test_mistakes_get_one_line_and_record_nothing(store):
    for decide, message in (
        (lambda: store.accept("pudle", "dog"), "did you mean 'poodle'"),
        (lambda: store.accept("Dogs", "dog"), "one concept"),
        (lambda: store.accept("zebra", "animal"), "rare"),
        (lambda: store.accept("cat", "pet", relation="LIKES"), "IS_A or HAS_A"),
        (lambda: store.merge("dog", "dog"), "one concept already"),
        (lambda: store.split("cat"), "Nothing else is merged"),
        (lambda: store.block(), "at least one tag"),
        (lambda: store.block(pattern="*"), "every tag"),
        (lambda: store.add("Dog"), "a concept already"),
        (lambda: store.add(" "), "needs some text"),
        (lambda: store.rename("cat", "dog"), "names another concept"),
        (lambda: store.define("cat"), "Give a definition"),
        (lambda: store.describe(language='en"'), "language tag"),
        (lambda: store.undo(), "no decision to undo"),
        (lambda: store.undo(4), "no decision 4"),
    ):
        with pytest.raises(InputError, match=rf"\A.*{message}.*\Z"):
            decide()
    assert store.decisions(undone=True) == []


def test_rejecting_an_edge_the_wrong_way_round_says_that_it_stays(store):
    assert store.reject("animal", "dog").notes == ["The edges run the other way, and stay: dog → animal."]
    assert store.answer({"IS_A:cat:animal": "reverse"}).notes == []
