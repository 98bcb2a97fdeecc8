"""Text that a database, a terminal or a sentence could trip over."""

import io
import json
import math

import pandas as pd
import pytest

from ontostore.cli.output import show_json, show_table
from ontostore.errors import InputError
from tests.core.helpers import HITS, build_example, rows


def test_control_characters_and_long_addresses_survive_a_build(store):
    tags = ["a\0b", "x\x1b[0m", "\0", "猫" * 2000]
    items = [f"https://example.org/{'日' * 3000}{number}" for number in range(5)]
    store.build(pd.DataFrame({"url": items, "tags": [tags] * 5}), method="ontectas", hits=HITS)
    assert rows(store, "MATCH (i:Item)-->(s) RETURN i.link, s.text") == {(i, t) for i in items for t in tags}
    assert store.to_owlready()


def test_a_new_label_cannot_hold_control_characters(example):
    with pytest.raises(InputError, match="control character"):
        example.add("a\0b")
    with pytest.raises(InputError, match="control character"):
        example.rename("dog", "two\nlines")


def test_the_summary_agrees_with_a_count_of_one(store):
    funnel = dict(build_example(store).funnel)
    assert funnel["headwords"] == "1 IS_A edge, and 1 more pair"
    assert funnel["isa_patterns"] == "4 IS_A edges from 6 pairs"


def test_a_query_fault_is_placed_in_the_text_as_typed(example):
    with pytest.raises(InputError, match=r"\(line 1, column 14\)"):
        example.query("MATCH (t:Tag RETURN t", timeout=math.inf)


def test_output_in_a_code_page(monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252", write_through=True))
    show_table(["猫"], [])
    show_json(["猫"])
    table, document = written.getvalue().split(maxsplit=1)
    assert (table, json.loads(document)) == (rb"\u732b", ["猫"])
