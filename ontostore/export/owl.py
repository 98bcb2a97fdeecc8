"""OWL 2 DL: a class for each concept, and an annotated axiom for each edge."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b

from ontostore.export import annotations, vocabulary
from ontostore.export.rdf.terms import Blank, Description, Iri, Name, Statement
from ontostore.model import Edge, Ontology, Relation

_TERMS = (
    *vocabulary.ANNOTATIONS,
    "skos:altLabel",
    "skos:definition",
    "skos:scopeNote",
    "ontostore:unplaced",
    "ontostore:hasPart",
    "ontostore:mayHave",
)


def describe(ontology: Ontology) -> Iterator[Description]:
    iris = annotations.iris(ontology)
    outgoing: dict[str, list[Edge]] = defaultdict(list)
    for edge in ontology.edges:
        outgoing[edge.subject].append(edge)
    placed = outgoing.keys() | {edge.object for edge in ontology.edges}

    yield (
        Iri(ontology.base_iri.removesuffix("#")),
        "owl:Ontology",
        annotations.of_vocabulary(ontology, "rdfs:label"),
    )
    yield from vocabulary.declare(_TERMS)
    yield from vocabulary.declare_evidence(ontology.edges)

    for concept, statements in annotations.of_concepts(ontology, "rdfs:label"):
        iri = iris[concept.id]
        if concept.id not in placed:
            statements.append(("ontostore:unplaced", True))
        edges = outgoing.get(concept.id, [])
        claims = [_claim(edge, iris[edge.object]) for edge in edges]
        yield iri, "owl:Class", statements + claims
        for edge, (predicate, target) in zip(edges, claims, strict=True):
            if isinstance(target, Blank):
                yield _restriction(target, iris[edge.object])
            yield annotations.of_edge(edge, iri, predicate, target)
    for iri, statements in annotations.of_deprecated(ontology, "rdfs:label"):
        yield iri, "owl:Class", statements


def _claim(edge: Edge, object: Iri) -> Statement:
    if edge.relation is Relation.IS_A:
        return "ontostore:broaderTag" if edge.untyped else "rdfs:subClassOf", object
    if not edge.true_part:
        return "ontostore:mayHave", object
    # Named for its content: a counter would renumber every later node when one edge is added.
    digest = blake2b(f"{edge.subject} {edge.object}".encode(), digest_size=12).hexdigest()
    return "rdfs:subClassOf", Blank("part" + digest)


def _restriction(node: Blank, part: Iri) -> Description:
    return (
        node,
        "owl:Restriction",
        [("owl:onProperty", Name("ontostore:hasPart")), ("owl:someValuesFrom", part)],
    )
