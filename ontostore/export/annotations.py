"""What OWL and SKOS both say about a run, a concept and an edge."""

from collections.abc import Iterator
from urllib.parse import quote

from ontostore.export.rdf.terms import Description, Iri, Name, Statement, Value
from ontostore.export.values import json_ready, json_text, legible, rounded
from ontostore.model import Concept, Edge, Run


def of_run(run: Run) -> list[Statement]:
    return [
        ("ontostore:run", Iri("urn:ontostore:run:" + quote(run.digest, safe=":"))),
        ("ontostore:input", Iri("urn:ontostore:input:" + quote(run.input_digest, safe=":"))),
        ("ontostore:method", legible(run.method)),
        ("ontostore:parameters", legible(json_text(json_ready(run.parameters)))),
        ("ontostore:version", legible(run.version)),
    ]


def of_concepts(concepts: list[Concept], label_property: str) -> Iterator[tuple[Concept, list[Statement]]]:
    tag_labels = {_label(concept.label) for concept in concepts if not concept.synthetic}
    for concept in concepts:
        label = _label(concept.label) or concept.id
        aliases = sorted({_label(alias) for alias in concept.aliases} - {label, ""})
        if concept.synthetic and label in tag_labels:
            # Viewers show only labels, so the two would look like one concept.
            label += " (group)"
        statements: list[Statement] = [(label_property, label)]
        statements += [("skos:altLabel", alias) for alias in aliases if alias != label]
        statements.append(
            ("ontostore:synthetic", True) if concept.synthetic else ("ontostore:count", concept.count)
        )
        yield concept, statements


def of_edge(edge: Edge, source: Iri, predicate: str, target: Value) -> Description:
    """The axiom annotation for the triple that states `edge`."""
    statements: list[Statement] = [
        ("owl:annotatedSource", source),
        ("owl:annotatedProperty", Name(predicate)),
        ("owl:annotatedTarget", target),
        ("ontostore:confidence", rounded(edge.confidence)),
        ("ontostore:stage", legible(edge.stage)),
    ]
    for key, value in sorted(edge.evidence.items()):
        if isinstance(value, str):
            value = legible(value)
        elif isinstance(value, float):
            value = rounded(value)
        statements.append(("evidence:" + key, value))
    return None, "owl:Axiom", statements


def _label(text: str) -> str:
    return legible(text).strip()
