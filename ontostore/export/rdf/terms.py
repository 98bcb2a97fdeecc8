"""Just enough RDF to stream. A plain str, int, float or bool is a literal."""

import math

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "isothes": "http://purl.org/iso25964/skos-thes#",
    "prov": "http://www.w3.org/ns/prov#",
    "ontostore": "https://example.org/ontostore/vocabulary#",
    "evidence": "https://example.org/ontostore/evidence#",
}


class Iri(str):
    __slots__ = ()


class Name(str):
    """A prefixed name, such as `owl:Class`."""

    __slots__ = ()


class Blank(str):
    """The label of a blank node that is referred to from elsewhere."""

    __slots__ = ()


class Worded(str):
    """Text in a stated language."""

    language: str


def worded(text: str, language: str | None) -> str:
    if not language:
        return text
    literal = Worded(text)
    literal.language = language
    return literal


Value = Iri | Name | Blank | str | int | float | bool
# The predicate is a prefixed name.
Statement = tuple[str, Value]
# A subject (None if nothing refers to it), its type's prefixed name, and at least one statement.
Description = tuple[Iri | Name | Blank | None, str, list[Statement]]


def expand(name: str) -> str:
    prefix, local = name.split(":")
    return NAMESPACES[prefix] + local


def typed(value: int | float | bool) -> tuple[str, str]:
    """The lexical form of a number or truth value, and the local name of its XSD datatype."""
    if isinstance(value, bool):
        return ("true" if value else "false"), "boolean"
    if not isinstance(value, float):
        return str(value), "integer"
    if math.isfinite(value):
        return repr(value), "double"
    return ("NaN" if math.isnan(value) else "INF" if value > 0 else "-INF"), "double"
