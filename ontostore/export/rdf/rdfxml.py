"""RDF/XML, one triple a line."""

from collections.abc import Iterable
from typing import BinaryIO

from ontostore.export.rdf.terms import NAMESPACES, Blank, Description, Iri, Name, Value, Worded, expand, typed

# A parser would read a bare carriage return as a line feed.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;", "\n": "&#10;"})
_XSD = NAMESPACES["xsd"]


def write(descriptions: Iterable[Description], file: BinaryIO) -> None:
    namespaces = "".join(f'\n    xmlns:{prefix}="{iri}"' for prefix, iri in NAMESPACES.items())
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{namespaces}>\n'.encode())
    for subject, kind, statements in descriptions:
        identity = "" if subject is None else _reference("rdf:about", subject)
        body = "".join([_property(predicate, value) for predicate, value in statements])
        file.write(f"\n  <{kind}{identity}>\n{body}  </{kind}>\n".encode())
    file.write(b"</rdf:RDF>\n")


def _property(predicate: str, value: Value) -> str:
    if not isinstance(value, str):
        text, datatype = typed(value)
        return f'    <{predicate} rdf:datatype="{_XSD}{datatype}">{text}</{predicate}>\n'
    if isinstance(value, (Iri, Name, Blank)):
        return f"    <{predicate}{_reference('rdf:resource', value)}/>\n"
    language = f' xml:lang="{value.language}"' if type(value) is Worded else ""
    return f"    <{predicate}{language}>{value.translate(_ESCAPES)}</{predicate}>\n"


def _reference(attribute: str, node: Iri | Name | Blank) -> str:
    if type(node) is Blank:
        return f' rdf:nodeID="{node}"'
    iri = expand(node) if type(node) is Name else node.replace("&", "&amp;")
    return f' {attribute}="{iri}"'
