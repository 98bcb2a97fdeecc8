"""Turtle, one triple a line."""

from collections.abc import Iterable
from typing import BinaryIO

from ontostore.export.rdf.terms import NAMESPACES, Blank, Description, Iri, Name, Value, Worded, typed

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def write(descriptions: Iterable[Description], file: BinaryIO) -> None:
    file.write("".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in NAMESPACES.items()).encode())
    for subject, kind, statements in descriptions:
        body = "".join([f" ;\n    {predicate} {_term(value)}" for predicate, value in statements])
        file.write(f"\n{'[]' if subject is None else _term(subject)} a {kind}{body} .\n".encode())


def _term(value: Value) -> str:
    if not isinstance(value, str):
        text, datatype = typed(value)
        return f'"{text}"^^xsd:double' if datatype == "double" else text
    if type(value) is Iri:
        return f"<{value}>"
    if type(value) is Name:
        return value
    if type(value) is Blank:
        return f"_:{value}"
    language = f"@{value.language}" if type(value) is Worded else ""
    return f'"{value.translate(_ESCAPES)}"{language}'
