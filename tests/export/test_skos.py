import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import SKOS, Literal, Namespace

from ontostore.model import ROOT_ID, Concept, Edge
from tests.export.checkers import parse, shacl_violations, skosify_repairs
from tests.export.readback import ISO, OS, round_trip
from tests.export.samples import AWKWARD, BASE, EXAMPLE, HAS_A, IS_A, exported, ontology

TAG = Namespace(BASE)
UNTIDY = ontology([Concept("a", " a ", ("a", "a\n", " ", "b ", "b")), Concept("blank", "\t")])


@pytest.fixture
def graph():
    return parse(exported(EXAMPLE, "skos"))


@pytest.mark.parametrize("source", [EXAMPLE, AWKWARD, UNTIDY], ids=["example", "awkward", "untidy"])
def test_skosify_and_pyshacl_find_nothing_to_repair(source):
    graph = parse(exported(source, "skos"))
    assert skosify_repairs(graph) == []
    assert shacl_violations(graph, "skos") == []


@settings(max_examples=25)
@given(st.sets(st.tuples(st.integers(0, 5), st.sampled_from([IS_A, HAS_A]), st.integers(0, 5)), min_size=5))
def test_any_acyclic_graph_needs_no_repair_and_loses_no_edge(links):
    # The higher number is always the narrower end.
    triples = {
        (str(a), relation, str(b)) for a, relation, b in links if a != b and (a > b) == (relation is IS_A)
    }
    source = ontology(
        [Concept(str(id), f"tag {id}") for id in range(6)], [Edge(*each, 0.5, "test") for each in triples]
    )
    assert skosify_repairs(parse(exported(source, "skos"))) == []
    assert round_trip(source, "skos").edges.keys() == triples


@pytest.mark.parametrize(
    ("change", "triple"),
    [
        ("add", (TAG.animal, SKOS.broader, TAG.poodle)),
        ("add", (TAG.poodle, SKOS.broader, TAG.animal)),
        ("add", (TAG.dog, SKOS.altLabel, Literal("dog"))),
        ("remove", (TAG.dog, SKOS.broader, None)),
        ("remove", (TAG.animal, SKOS.narrower, None)),
        ("remove", (None, SKOS.hasTopConcept, None)),
    ],
)
def test_both_checkers_notice_damage(graph, change, triple):
    getattr(graph, change)(triple)
    assert skosify_repairs(graph)
    assert shacl_violations(graph, "skos")


def test_kind_and_part_are_told_apart_and_both_are_broader(graph):
    assert (TAG.dog, ISO.broaderGeneric, TAG.animal) in graph
    assert (TAG.dog, SKOS.broader, TAG.animal) in graph
    assert set(graph.objects(TAG.car, ISO.narrowerPartitive)) == {TAG.wheel, TAG.sunroof}
    assert set(graph.objects(TAG.car, SKOS.narrower)) == {TAG.wheel, TAG.sunroof, TAG["sports-car"]}
    assert sorted(each.value for each in graph.objects(None, OS.truePart)) == [False, True, True]


def test_a_shortcut_is_kept_outside_the_hierarchy(graph):
    assert list(graph.objects(TAG.poodle, SKOS.broader)) == [TAG.dog]
    assert (TAG.poodle, OS.alsoKindOf, TAG.animal) in graph


def test_unplaced_tags_do_not_bury_the_top_concepts(graph):
    assert list(graph.objects(TAG[""], SKOS.hasTopConcept)) == [TAG[ROOT_ID]]
    assert set(graph.objects(TAG["scheme/unplaced"], SKOS.hasTopConcept)) == {TAG.entity, TAG["to-read"]}


def test_other_spellings_are_alternative_labels(graph):
    assert graph.value(TAG.dog, SKOS.prefLabel) == Literal("dog")
    assert list(graph.objects(TAG.dog, SKOS.altLabel)) == [Literal("Dogs")]
