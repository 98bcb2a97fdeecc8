"""SKOS, with kind-of and part-of told apart by the ISO 25964 properties."""

from collections import defaultdict
from collections.abc import Iterator

from ontostore.export import annotations, vocabulary
from ontostore.export.rdf.terms import Description, Iri, Statement
from ontostore.hierarchy import reachable
from ontostore.model import Edge, Ontology, Relation

_BROADER = {Relation.IS_A: "isothes:broaderGeneric", Relation.HAS_A: "isothes:broaderPartitive"}
_NARROWER = {Relation.IS_A: "isothes:narrowerGeneric", Relation.HAS_A: "isothes:narrowerPartitive"}
_SHORTCUT = {Relation.IS_A: "ontostore:alsoKindOf", Relation.HAS_A: "ontostore:alsoPartOf"}
# No id can be these: only synthetic ones hold a slash, and they have another prefix.
_UNPLACED_SCHEME = "scheme/unplaced"
_DEPRECATED_SCHEME = "scheme/deprecated"


def describe(ontology: Ontology) -> Iterator[Description]:
    base, iris = ontology.base_iri, annotations.iris(ontology)
    upward: dict[str, list[Edge]] = defaultdict(list)
    for edge in ontology.edges:
        upward[edge.narrower].append(edge)
    shortcuts = set(_shortcuts(upward))
    downward: dict[str, list[Edge]] = defaultdict(list)
    for edge in ontology.edges:
        if (edge.narrower, edge.broader) not in shortcuts:
            downward[edge.broader].append(edge)

    # A concept with no broader one must be a top concept, so the unplaced get a scheme of their own.
    taxonomy, unplaced = Iri(base.removesuffix("#")), Iri(base + _UNPLACED_SCHEME)
    tops: dict[Iri, list[Statement]] = {taxonomy: [], unplaced: []}
    for concept in ontology.concepts:
        if concept.id not in upward:
            scheme = taxonomy if concept.id in downward else unplaced
            tops[scheme].append(("skos:hasTopConcept", iris[concept.id]))

    header = annotations.of_vocabulary(ontology, "skos:prefLabel")
    yield taxonomy, "skos:ConceptScheme", header + tops[taxonomy]
    if tops[unplaced]:
        yield unplaced, "skos:ConceptScheme", [("skos:prefLabel", "Unplaced tags"), *tops[unplaced]]
    yield from vocabulary.declare([*vocabulary.ANNOTATIONS, "ontostore:truePart", *_SHORTCUT.values()])
    yield from vocabulary.declare_evidence(ontology.edges)

    for concept, statements in annotations.of_concepts(ontology, "skos:prefLabel"):
        iri = iris[concept.id]
        above, below = upward.get(concept.id, []), downward.get(concept.id, [])
        scheme = taxonomy if above or below else unplaced
        statements.append(("skos:inScheme", scheme))
        if not above:
            statements.append(("skos:topConceptOf", scheme))
        axioms = []
        for edge in above:
            target = iris[edge.broader]
            if (concept.id, edge.broader) in shortcuts:
                predicate = "ontostore:broaderTag" if edge.untyped else _SHORTCUT[edge.relation]
            else:
                predicate = "skos:broader" if edge.untyped else _BROADER[edge.relation]
                statements.append(("skos:broader", target))
            statements.append((predicate, target))
            axioms.append(_axiom(edge, iri, predicate, target))
        for edge in below:
            target = iris[edge.narrower]
            statements.append(("skos:narrower", target))
            if not edge.untyped:
                statements.append((_NARROWER[edge.relation], target))
        # A pair joined by both relations has one skos:broader.
        yield iri, "skos:Concept", list(dict.fromkeys(statements))
        yield from axioms
    yield from _deprecated(ontology)


def _deprecated(ontology: Ontology) -> Iterator[Description]:
    """In a scheme of their own, so that viewers keep them out of the hierarchy."""
    scheme = Iri(ontology.base_iri + _DEPRECATED_SCHEME)
    gone = list(annotations.of_deprecated(ontology, "skos:prefLabel"))
    if gone:
        tops: list[Statement] = [("skos:hasTopConcept", iri) for iri, _ in gone]
        yield scheme, "skos:ConceptScheme", [("skos:prefLabel", "Deprecated concepts"), *tops]
    for iri, statements in gone:
        yield iri, "skos:Concept", [*statements, ("skos:inScheme", scheme), ("skos:topConceptOf", scheme)]


def _axiom(edge: Edge, source: Iri, predicate: str, target: Iri) -> Description:
    node, kind, statements = annotations.of_edge(edge, source, predicate, target)
    if edge.relation is Relation.HAS_A:
        statements.append(("ontostore:truePart", edge.true_part))
    return node, kind, statements


def _shortcuts(upward: dict[str, list[Edge]]) -> Iterator[tuple[str, str]]:
    """The (narrower, broader) pairs that a longer path also joins, over both relations."""

    def above(id: str) -> list[str]:
        return [edge.broader for edge in upward.get(id, ())]

    for narrower, edges in upward.items():
        if len(edges) < 2:
            continue
        parents = set(above(narrower))
        beyond_parents = reachable((id for parent in parents for id in above(parent)), above)
        for parent in parents & beyond_parents:
            yield narrower, parent
