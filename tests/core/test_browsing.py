import pytest

from ontostore import InputError
from ontostore.files import shipped
from tests.core.helpers import rows


def test_the_tree_has_kinds_and_parts(example):
    [animal] = example.tree("Animals").tops
    assert [(child.label, child.relation) for child in animal.children] == [
        ("pet", "IS_A"),
        ("dog", "IS_A"),
        ("tail", "HAS_A"),
    ]
    assert example.tree(depth=0).tops[0].folded == 2
    assert example.tree().unplaced == ["app", "cute", "free"]


def test_items_include_the_descendants(example):
    assert sorted(example.items("browser")["item"]) == ["11", "12"]


def test_explain_names_the_stage_and_the_reason(example):
    expected = {
        ("dog", "animal"): ("edge", "isa_patterns", "900 hits"),
        ("dog", "Entity"): ("implied", None, "animal IS_A Entity"),
        ("free", "software"): ("refused", "bigram_filter", "9,000 hits"),
        ("app", "software"): ("refused", "candidates", "synonyms"),
        ("pet", "software"): ("refused", "candidates", "below min_conf"),
        ("dog", "tail"): ("refused", "candidates", "not frequent"),
        ("to read", "dog"): ("set aside", "preprocess", "verb"),
        ("Dogs", "dog"): ("same", "preprocess", "plural"),
    }
    for pair, (verdict, stage, words) in expected.items():
        explanation = example.explain(*pair)
        assert (explanation.verdict, explanation.stage) == (verdict, stage), pair
        assert words in str(explanation), pair


def test_a_mistyped_tag_gets_a_suggestion(example):
    with pytest.raises(InputError, match="did you mean 'animal'"):
        example.tree("aminal")


def test_a_query_only_reads(example, tmp_path):
    (tmp_path / "rows.csv").write_text("secret\n")
    before = rows(example, "MATCH (n) RETURN count(n)")
    for query in (
        "MATCH (n) DETACH DELETE n",
        "CREATE INDEX FOR (n:Mine) ON (n.id)",
        "SHOW USERS",
        f"LOAD CSV FROM '{(tmp_path / 'rows.csv').as_uri()}' AS row RETURN row",
        "CALL dbms.listConfig()",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "PROFILE CREATE (n)",
        "MATCH (",
    ):
        with pytest.raises(InputError):
            example.query(query)
    assert rows(example, "MATCH (n) RETURN count(n)") == before
    assert ("Tag",) in rows(example, "CALL db.labels()")


def test_a_slow_query_is_stopped(example):
    with pytest.raises(InputError, match="--timeout"):
        example.query(
            "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN max(a * b)", timeout=0.2
        )


def test_a_tag_is_never_cypher(example):
    with pytest.raises(InputError, match="No tag"):
        example.items("dog'}) DETACH DELETE tag //")


def test_every_query_in_the_cookbook_is_commented():
    assert all(path.read_text().startswith("// ") for path in shipped("cypher").rglob("*.cypher"))
