"""Which IRIs can be a base."""

import re
from urllib.parse import urlsplit

from ontostore.errors import InputError
from ontostore.export.rdf.terms import NAMESPACES
from ontostore.model import DEFAULT_BASE_IRI

_FORBIDDEN = re.compile(r'[ <>"{}|\\^`]|%(?![0-9A-Fa-f]{2})|#.*#')


def check_base_iri(iri: str) -> str:
    """`iri`, ending in `/` or `#` so that an id can follow it."""
    base = iri if iri.endswith(("/", "#")) else iri + "/"
    if fault := _fault(iri):
        raise InputError(f"The base IRI {iri!r} {fault}. Give --base-iri one such as {DEFAULT_BASE_IRI}")
    return base


def is_iri(text: str) -> bool:
    """Whether `text` is absolute, and can be written as an IRI as it is."""
    return text.isprintable() and not _FORBIDDEN.search(text) and bool(re.match(r"[A-Za-z][\w+.-]*:.", text))


def _fault(iri: str) -> str | None:
    if not iri.isprintable() or _FORBIDDEN.search(iri):
        return "holds a character that must be percent-encoded"
    try:
        parts = urlsplit(iri)
        _ = parts.port
    except ValueError:
        return "has a malformed host or port"
    if not parts.scheme or not (parts.netloc or parts.path):
        return "is not absolute"
    if parts.scheme in ("http", "https") and not parts.hostname:
        return "has no host"
    if set("[]") & set(parts.path + parts.query + parts.fragment):
        return "holds a bracket that must be percent-encoded"
    # Some parsers resolve these and others do not, which would give a concept two IRIs.
    if {".", ".."} & set(parts.path.split("/")):
        return "has a . or .. segment"
    if iri.startswith(tuple(NAMESPACES.values())):
        return "belongs to a vocabulary that the exports use"
    return None
