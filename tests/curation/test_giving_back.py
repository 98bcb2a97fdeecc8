import json

import pandas as pd

from ontostore.browse.suggestions import Suggestions
from ontostore.export import FORMATS
from tests.curation.sites import ANIMALS


def test_implied_tags_are_marked_and_name_their_source(store):
    store.merge("hound", "poodle")
    rows = store.implied_tags().fillna("").query("item in ('1', '8')")
    assert rows[["item", "tag", "implied", "implied_by"]].to_numpy().tolist() == [
        ["1", "animal", False, ""],
        ["1", "dog", False, ""],
        ["1", "poodle", False, ""],
        ["1", "toy", True, "poodle"],
        ["8", "poodle", False, ""],
        ["8", "toy", False, ""],
        ["8", "animal", True, "poodle"],
        ["8", "dog", True, "poodle"],
    ]
    assert {("Dogs", "dog"), ("hound", "poodle")} < set(
        store.aliases()[["alias", "tag"]].itertuples(index=False)
    )


def test_a_formula_is_text_in_csv_and_exact_in_json_lines(store, tmp_path):
    assert b"\r\n9,'=sum," in store.export(format="implied")
    store.export(tmp_path / "implied.jsonl", "implied")
    assert "=sum" in [
        json.loads(line)["tag"] for line in (tmp_path / "implied.jsonl").read_text().splitlines()
    ]


def test_items_of_several_tags_are_ranked_by_the_weakest(empty_store):
    rows = [
        ("lopsided", "dog", 90),
        ("lopsided", "toy", 1),
        ("even", "poodle", 8),
        ("even", "toy", 7),
        ("one", "toy", 99),
    ]
    empty_store.load(pd.DataFrame(rows, columns=["item", "tag", "count"]))
    empty_store.extract("scripted", edges=ANIMALS)
    assert list(empty_store.items("dog", "toy").item) == ["even", "lopsided"]
    assert list(empty_store.items("dog", "toy", any_tag=True).item) == ["even", "lopsided", "one"]
    assert list(empty_store.items("toy").item) == ["one", "even", "lopsided"]


def test_suggestions_keep_relatives_out_of_the_related(store):
    assert store.suggest("dog") == Suggestions(["animal"], ["poodle", "tail"], ["to read", "hound", "pet"])


def test_every_format_can_hold_one_subtree(store):
    store.merge("kitten", "cat")
    for format in (*FORMATS, "implied", "aliases"):
        text = store.export(format=format, under="Dogs").decode()
        assert "dog" in text and ("poodle" in text or format == "aliases")
        assert not any(word in text for word in ("kitten", "taxonomy/animal", '"animal"', ",animal")), format
