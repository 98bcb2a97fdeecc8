"""The hierarchy that a SKOS or OWL graph asserts. Imports are not followed."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from ontostore.errors import InputError
from ontostore.evaluation.taxonomy import Pair, Taxonomy
from ontostore.model import ROOT_ID
from ontostore.readers.sources import File

ISOTHES = Namespace("http://purl.org/iso25964/skos-thes#")


def parsed(file: File, syntax: str) -> Graph:
    try:
        with file.path.open("rb") as stream:
            return Graph().parse(stream, format=syntax)
    except Exception as error:  # rdflib's parsers share no base error
        cause = " ".join(str(error).split())[:120]
        raise InputError(f"Cannot parse {file.name} ({cause}); save it as RDF/XML or Turtle.") from error


def taxonomy_in(graph: Graph) -> Taxonomy:
    def upward(up: Iterable[URIRef], down: Iterable[URIRef]) -> set[tuple[Node, Node]]:
        found = {pair for link in up for pair in graph.subject_objects(link)}
        return found | {(lower, upper) for link in down for upper, lower in graph.subject_objects(link)}

    parts = upward([ISOTHES.broaderPartitive], [ISOTHES.narrowerPartitive])
    kinds = upward([RDFS.subClassOf, SKOS.broader, ISOTHES.broaderGeneric], [SKOS.narrower]) - parts
    declared = {node for kind in (SKOS.Concept, OWL.Class) for node in graph.subjects(RDF.type, kind)}
    nodes = declared | {node for pair in kinds | parts for node in pair}
    label = {node: _label(graph, node) for node in nodes if _is_concept(graph, node)}

    def by_label(pairs: set[tuple[Node, Node]]) -> frozenset[Pair]:
        return frozenset(
            (label[lower], label[upper]) for lower, upper in pairs if lower in label and upper in label
        )

    return Taxonomy(frozenset(label.values()), by_label(kinds), by_label(parts))


def _is_concept(graph: Graph, node: Node) -> bool:
    """Not a restriction, a root that says nothing, a retired concept, or our own class of unplaced tags."""
    if not isinstance(node, URIRef) or node == OWL.Thing or (node, OWL.deprecated, Literal(True)) in graph:
        return False
    return not str(node).endswith((ROOT_ID, "UnplacedTag"))


def _label(graph: Graph, node: Node) -> str:
    """An English label if there is one; with no label at all, the end of the IRI."""
    labels = [
        ((text.language or "en").partition("-")[0] != "en", preference, str(text))
        for preference, link in enumerate((SKOS.prefLabel, RDFS.label))
        for text in graph.objects(node, link)
        if isinstance(text, Literal)
    ]
    if labels:
        return min(labels)[2]
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unquote(re.split("[/#:]", str(node).rstrip("/"))[-1]))
