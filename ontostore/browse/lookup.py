"""Finding the concept that a person means."""

from collections.abc import Iterable
from difflib import get_close_matches

from ontostore.curation.decision import Decision, Ref
from ontostore.curation.log import in_force, read_log
from ontostore.curation.register import names_of
from ontostore.curation.regrouping import matcher
from ontostore.errors import InputError
from ontostore.graph.database import Database, Row
from ontostore.graph.ontology import select
from ontostore.names import normalised


class Id(str):
    """A concept's id, where another concept's label or spelling might be the same text."""


def ref_of(concept: Row) -> Ref:
    return Ref(concept["id"], concept["label"], tuple(concept["aliases"]), concept["synthetic"])


def find(database: Database, text: str) -> Row | None:
    """The concept with this label, spelling or id; failing that, with this name in any case and spacing."""
    if isinstance(text, Id) and (rows := select(database, "curate/concept", id=str(text))):
        return rows[0]
    text = str(text)
    rows = select(database, "read/find", text=text) or select(
        database, "read/find_by_name", name=normalised(text)
    )
    return rows[0] if rows else None


def blocking(database: Database, text: str) -> Decision | None:
    """The latest decision that blocks this tag."""
    for decision in reversed(in_force(read_log(database))):
        if decision.action == "block":
            pattern = decision.facts.get("pattern")
            named = any(text == ref.id or normalised(text) in names_of(ref) for ref in decision.subjects)
            if named or (pattern and matcher(pattern)(text)):
                return decision
    return None


def why_absent(database: Database, text: str) -> str | None:
    """Why a loaded tag is no concept; None if nothing like it was loaded."""
    if decision := blocking(database, text):
        return f"blocked by decision {decision.number}"
    rows = select(database, "read/absent", text=str(text), name=normalised(text))
    return (rows[0]["reason"] or "not extracted: it was loaded after the last extraction") if rows else None


def concept(database: Database, text: str) -> Row:
    if found := find(database, text):
        return found
    if reason := why_absent(database, text):
        raise InputError(f"{text!r} is not in the ontology ({reason}).")
    raise unknown(database, text)


def ids(database: Database, texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(concept(database, text)["id"] for text in texts))


def unknown(database: Database, text: str) -> InputError:
    labels = select(database, "read/labels")[0]["labels"]
    close = get_close_matches(text.lower(), labels)
    fix = (
        f"did you mean {' or '.join(map(repr, close))}?" if close else "`ontostore tree` shows what there is."
    )
    return InputError(f"No tag is spelled {text!r}; {fix}")
