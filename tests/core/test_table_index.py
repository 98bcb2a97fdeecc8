import pytest

from ontostore.evidence import lexicon, wordnet
from ontostore.evidence.table_index import indexed

COLUMNS = {"senses": {f"wörd {n}": [n] for n in range(600)}, "names": [f"name {n}" for n in range(600)]}


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOSTORE_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "words.json"
    path.write_text("first edition")
    indexed(path, lambda: COLUMNS)
    return path


def test_the_index_answers_without_reading_the_table(table):
    columns = indexed(table, pytest.fail)
    assert dict(columns["senses"]) == COLUMNS["senses"]
    assert [columns["names"][n] for n in range(600)] == COLUMNS["names"]
    assert "other" not in columns["senses"]
    assert None not in columns["senses"]


def test_a_changed_table_replaces_its_index(table):
    table.write_text("second edition")
    indexed(table, lambda: {"names": ["new"]})
    assert indexed(table, pytest.fail)["names"][0] == "new"
    assert len(list(table.parent.glob("cache/tables/*"))) == 1


@pytest.mark.parametrize("kept", [0, -10])
def test_a_damaged_index_is_made_again(table, kept):
    [index] = table.parent.glob("cache/tables/*")
    index.write_bytes(index.read_bytes()[:kept])
    assert indexed(table, lambda: COLUMNS) == COLUMNS
    assert indexed(table, pytest.fail)["names"][599] == "name 599"


def test_no_cache_is_needed(table, monkeypatch):
    monkeypatch.setenv("ONTOSTORE_CACHE", str(table))
    assert indexed(table, lambda: COLUMNS) == COLUMNS


def test_the_shipped_tables_give_the_same_answers_through_their_index():
    whole, known = wordnet.wordnet(), lexicon.lexicon()
    for _ in ("making the index, if there is none", "reading it"):
        wordnet._indexed.cache_clear()
        lexicon._indexed.cache_clear()
        with wordnet.few_lookups():
            words = wordnet.wordnet()
        assert words is not whole
        assert [words.ancestors(n) for n in words.senses["dog"]] == [
            whole.ancestors(n) for n in whole.senses["dog"]
        ]
        assert lexicon.subjects_listing("dog") == [known.subjects[n] for n in known.subjects_of["dog"]]
