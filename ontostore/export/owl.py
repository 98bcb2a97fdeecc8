"""OWL 2 DL: a class for each concept that has an edge, and an annotated axiom for each edge."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b

from ontostore.export import annotations, vocabulary
from ontostore.export.rdf.terms import Blank, Description, Iri, Name, Statement
from ontostore.model import Edge, Ontology, Relation

_TERMS = (
    *vocabulary.ANNOTATIONS,
    "skos:altLabel",
    "ontostore:hasPart",
    "ontostore:mayHave",
)


def describe(ontology: Ontology) -> Iterator[Description]:
    base = ontology.base_iri
    outgoing: dict[str, list[Edge]] = defaultdict(list)
    for edge in ontology.edges:
        outgoing[edge.subject].append(edge)
    placed = outgoing.keys() | {edge.object for edge in ontology.edges}

    header: list[Statement] = [("rdfs:label", "Taxonomy"), *annotations.of_run(ontology.run)]
    yield Iri(base.removesuffix("#")), "owl:Ontology", header
    yield from vocabulary.declare(_TERMS)
    yield from vocabulary.declare_evidence(ontology.edges)
    if len(placed) < len(ontology.concepts):
        yield from vocabulary.declare(["ontostore:UnplacedTag"])

    for concept, statements in annotations.of_concepts(ontology.concepts, "rdfs:label"):
        iri = Iri(base + concept.id)
        if concept.id not in placed:
            # As classes these would crowd the top of the tree, or need a parent that nothing supports.
            yield iri, "owl:NamedIndividual", [("rdf:type", Name("ontostore:UnplacedTag")), *statements]
            continue
        edges = outgoing.get(concept.id, [])
        claims = [_claim(edge, base) for edge in edges]
        yield iri, "owl:Class", statements + claims
        for edge, (predicate, target) in zip(edges, claims, strict=True):
            if isinstance(target, Blank):
                yield _restriction(target, Iri(base + edge.object))
            yield annotations.of_edge(edge, iri, predicate, target)


def _claim(edge: Edge, base: str) -> Statement:
    if edge.relation is Relation.IS_A:
        return "rdfs:subClassOf", Iri(base + edge.object)
    if not edge.true_part:
        return "ontostore:mayHave", Iri(base + edge.object)
    # Named for its content: a counter would renumber every later node when one edge is added.
    digest = blake2b(f"{edge.subject} {edge.object}".encode(), digest_size=12).hexdigest()
    return "rdfs:subClassOf", Blank("part" + digest)


def _restriction(node: Blank, part: Iri) -> Description:
    return (
        node,
        "owl:Restriction",
        [("owl:onProperty", Name("ontostore:hasPart")), ("owl:someValuesFrom", part)],
    )
