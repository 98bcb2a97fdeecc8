import py2neo
import pytest

import ontostore
from ontostore import InputError, StoreError
from ontostore.graph.database import Database
from ontostore.graph.writer import Writer
from tests.core.helpers import EXAMPLE, HITS, build_example, edges, frame, rows

CENSUS = "MATCH (n) RETURN labels(n)[0], count(*) UNION MATCH ()-[r]->() RETURN type(r) AS `labels(n)[0]`, count(*)"
TAGGED = "MATCH (i:Item)-[t:TAGGED]->(s:Spelling) RETURN i.id, s.text, t.count"


def test_tags_and_ids_stay_text_and_repeats_are_counted(store, tmp_path):
    file = tmp_path / "tags.tsv"
    file.write_text("item\ttag\n007\tNA\n7\tnull\n7\t1.10\n7\t1.10\n")
    store.load(file)
    assert rows(store, TAGGED) == {("007", "NA", 1), ("7", "null", 1), ("7", "1.10", 2)}


@pytest.mark.parametrize("append", [False, True])
def test_loading_twice_changes_nothing(example, append):
    before = rows(example, CENSUS), rows(example, "MATCH (s:Ontostore) RETURN s.revision")
    example.load(EXAMPLE, append=append)
    assert (rows(example, CENSUS), rows(example, "MATCH (s:Ontostore) RETURN s.revision")) == before


def test_new_data_keeps_the_ontology_until_the_next_extraction(example):
    before = edges(example)
    example.load(frame([["dog", "leash"]]), append=True)
    assert edges(example) == before
    assert set(example.items("animal")["item"]) >= {"1", "i0"}
    assert "loaded after" in example.explain("leash").summary


def test_a_load_that_wipes_the_store_needs_consent(example):
    with pytest.raises(StoreError, match="--yes"):
        example.load(frame([["other"]]))
    assert len(rows(example, TAGGED)) == 36
    example.load(frame([["other"]]), confirm=True)
    assert rows(example, TAGGED) == {("i0", "other", 1)}


def test_bad_input_leaves_the_store_as_it_was(example, tmp_path):
    before = rows(example, CENSUS), sorted((tmp_path / "store").rglob("*"))
    (tmp_path / "bad.csv").write_text('item,tag\n1,"coffee\n2,tea\n')
    with pytest.raises(InputError):
        example.load(tmp_path / "bad.csv")
    with pytest.raises(InputError, match="no setting 'min_cuont'"):
        example.build(
            frame([["other"]]), method="ontectas", hits=HITS, settings={"min_cuont": 1}, confirm=True
        )
    assert (rows(example, CENSUS), sorted((tmp_path / "store").rglob("*"))) == before


def test_building_again_in_any_row_order_gives_the_same_bytes(example, tmp_path):
    before = [example.export(format=format) for format in ("owl", "skos", "json", "csv")]
    header, *lines = EXAMPLE.read_text().splitlines()
    (tmp_path / "reversed.csv").write_text("\n".join([header, *reversed(lines)]))
    example.load(tmp_path / "reversed.csv")
    build_example(example)
    assert [example.export(format=format) for format in ("owl", "skos", "json", "csv")] == before
    assert len(example.query("MATCH ()-[e:IS_A]->() RETURN e")) == 8


def test_other_peoples_data_is_left_alone(store, empty_database):
    with Database(empty_database) as database:
        database.rows("CREATE (:Person {name: 'a'})-[:IS_A]->(:Role {name: 'b'})")
        build_example(store)
        database.rows("MATCH (p:Person), (t:Tag {label: 'dog'}) CREATE (p)-[:OWNS]->(t)")
    build_example(store, isa_threshold=50)
    assert rows(store, "MATCH (:Person)-[r]->(o) RETURN type(r), o.name") == {("IS_A", "b"), ("OWNS", "dog")}


def test_other_peoples_nodes_under_our_labels_are_refused(store, empty_database):
    with Database(empty_database) as database:
        database.rows("CREATE (:Tag {name: 'theirs'})")
        with pytest.raises(StoreError, match=":Tag nodes that ontostore did not write"):
            store.load(EXAMPLE)
        assert database.rows("MATCH (n) RETURN properties(n) AS n") == [{"n": {"name": "theirs"}}]


def test_a_writer_that_was_overtaken_cannot_write(example, empty_database):
    with Database(empty_database) as database:
        first = Writer(database)
        Writer(database)
        with pytest.raises(StoreError, match="Another ontostore"):
            first.run("draft/set_aside", groups=[])


def test_a_cluster_address_works_and_extraction_needs_the_raw_data(example, empty_database, tmp_path):
    routed = empty_database.uri.replace("bolt://", "neo4j://")
    with ontostore.open(tmp_path / "elsewhere", uri=routed, password=empty_database.password) as other:
        assert other.export(format="json") == example.export(format="json")
        with pytest.raises(StoreError, match="--store"):
            other.extract("ontectas", hits=HITS)
        build_example(other)
        assert ("dog", "pet") in edges(other)


def test_py2neo_can_read_the_store(example, empty_database):
    graph = py2neo.Graph(empty_database.uri, auth=(empty_database.user, empty_database.password))
    dog = graph.nodes.match("Tag", label="dog").first()
    assert {edge.end_node["label"] for edge in graph.match((dog,), r_type="IS_A")} == {"animal", "pet"}


def test_a_folder_used_with_two_databases_keeps_the_raw_tags_of_both(example, empty_database, tmp_path):
    [first] = (tmp_path / "store" / "raw").glob("*/items.parquet")
    login = {"uri": empty_database.uri, "password": empty_database.password}
    with ontostore.open(tmp_path / "store", database="neo4j", **login) as under_another_name:
        under_another_name.load(frame([["other"]]), confirm=True)
    assert first.exists()
