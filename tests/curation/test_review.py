import csv

import openpyxl
import pytest

from ontostore import InputError
from tests.curation.sites import ANIMALS, concepts, edges


def sentences(queue):
    return [question.sentence for question in queue.questions]


def test_doubtful_edges_and_merges_come_first_with_evidence_and_examples(store):
    store.extract("scripted", edges=ANIMALS, synonyms="kitten=cat", min_confidence=0.5)
    queue = store.review(limit=4)
    assert sentences(queue) == ["hound IS_A toy", "cat IS_A animal", "kitten SAME_AS cat", "dog IS_A animal"]
    assert queue.waiting == 6
    first = queue.questions[0]
    assert "They occur together 2 times." in first.reasons
    assert [(each.title, each.both) for each in first.examples] == [
        ("Item 8", True),
        ("Item 2", False),
        ("Item 3", False),
    ]
    assert sentences(store.review(under="dog")) == ["poodle IS_A dog", "dog HAS_A tail"]


def test_each_verdict_does_what_it_says_and_is_not_asked_again(store):
    store.extract(
        "scripted", edges=ANIMALS + ", pet>toy .6", synonyms="kitten=cat to-read=tail", min_confidence=0.5
    )
    key = {question.sentence: question.key for question in store.review().questions}
    verdicts = {
        "hound IS_A toy": "reverse",
        "cat IS_A animal": "reject",
        "dog IS_A animal": "accept",
        "poodle IS_A dog": "same",
        "pet IS_A toy": "block",
        "kitten SAME_AS cat": "accept",
        "to read SAME_AS tail": "reject",
    }
    store.answer({key[sentence]: verdict for sentence, verdict in verdicts.items()})
    assert edges(store) == {"toy>hound", "dog>animal", "tail<dog"}
    assert {"to read", "pet", "kitten", "poodle"} & concepts(store).keys() == {"to read"}
    assert sentences(store.review()) == ["dog HAS_A tail"]
    store.undo()
    assert store.review().waiting == len(key)


def test_since_shows_only_what_is_new(store):
    store.extract("scripted", edges=ANIMALS + ", pet>animal .9", synonyms="kitten=cat", min_confidence=0.5)
    assert sentences(store.review(since=1)) == ["kitten SAME_AS cat", "pet IS_A animal"]
    assert store.review(since=2).waiting == 0


@pytest.mark.parametrize("saved_as", ["semicolons.csv", "workbook.xlsx"])
def test_a_sheet_goes_out_and_comes_back_in_any_order(store, tmp_path, saved_as):
    store.extract("scripted", edges="=sum>toy .6, cat>animal .7, dog>animal .8")
    store.write_review(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    by_tag = {row[2]: row for row in rows}
    by_tag["'=sum"][:3] = "No", "déjà vu", "#NAME?"
    by_tag["cat"][0] = " accept"
    path = tmp_path / saved_as
    if path.suffix == ".csv":
        with path.open("w", encoding="cp1252", newline="") as file:
            csv.writer(file, delimiter=";").writerows([header, *rows[::-1]])
    else:
        workbook = openpyxl.Workbook()
        for row in (header, *rows[::-1]):
            workbook.active.append(row)
        workbook.save(path)
    assert {(each.summary, each.note) for each in store.read_review(path).decisions} == {
        ("reject =sum IS_A toy", "déjà vu"),
        ("accept cat IS_A animal", None),
    }
    assert store.read_review(path).decisions == []


def test_a_sheet_with_one_bad_verdict_changes_nothing(store, tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text("key,verdict\nIS_A:dog:animal,reject\nIS_A:cat:animal,maybe\n")
    with pytest.raises(InputError, match="'maybe' is no verdict on IS_A:cat:animal"):
        store.read_review(path)
    assert store.decisions() == []


def test_accepted_only_publishes_nothing_that_a_person_has_not_confirmed(store):
    store.extract("scripted", edges=ANIMALS, synonyms="kitten=cat hound=dog")
    store.accept("poodle", "animal")
    store.accept("cat", "animal")
    store.merge("hound", "dog")
    ontology = store.ontology(accepted_only=True)
    assert [(edge.subject, edge.object) for edge in ontology.edges] == [
        ("cat", "animal"),
        ("poodle", "animal"),
    ]
    assert {concept.id: concept.aliases for concept in ontology.concepts} == {
        "animal": ("animal",),
        "cat": ("cat",),
        "dog": ("Dogs", "dog", "hound"),
        "poodle": ("poodle",),
    }
