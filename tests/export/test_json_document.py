import json
from dataclasses import replace

from ontostore.model import ROOT_ID, Edge
from tests.export.samples import EXAMPLE, IS_A, RUN, exported


def test_the_documented_shape():
    document = json.loads(exported(EXAMPLE, "json"))
    concepts = {concept.pop("id"): concept for concept in document["concepts"]}
    assert concepts["dog"] == {"label": "dog", "aliases": ["Dogs", "dog"], "count": 70, "synthetic": False}
    assert concepts[ROOT_ID] == {"label": "entity", "aliases": [], "count": 0, "synthetic": True}
    parts = {edge["object"]: edge["true_part"] for edge in document["edges"] if edge["relation"] == "HAS_A"}
    assert parts == {"sunroof": False, "wheel": True, "tyre": True}
    assert document["run"]["parameters"] == RUN.parameters


def test_evidence_cannot_overwrite_an_edge_or_break_strict_parsers():
    edge = Edge("dog", IS_A, "animal", 0.5, "test", {"object": "cat", "odds": float("nan")})
    (row,) = json.loads(exported(replace(EXAMPLE, edges=[edge]), "json"))["edges"]
    assert (row["object"], row["evidence_object"], row["odds"]) == ("animal", "cat", None)
