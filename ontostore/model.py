"""Plain types shared by every layer."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

# Synthetic ids cannot collide with a tag's, which never holds a slash.
SYNTHETIC_PREFIX = "group/"
# Capitalised, so that it is not the lower-case head of a tag such as "named entity".
ROOT_ID = SYNTHETIC_PREFIX + "Entity"
DEFAULT_BASE_IRI = "https://example.org/taxonomy/"

Evidence = dict[str, float | int | str | bool]


class Relation(StrEnum):
    IS_A = "IS_A"
    HAS_A = "HAS_A"


@dataclass(frozen=True, slots=True)
class Concept:
    """A kept tag, or a synthetic grouping. `id` is safe to append to a base IRI."""

    id: str
    label: str
    aliases: tuple[str, ...] = ()
    count: int = 0
    synthetic: bool = False


@dataclass(frozen=True, slots=True)
class Edge:
    """Reads as a sentence: `dog IS_A animal`, `car HAS_A wheel`."""

    subject: str
    relation: Relation
    object: str
    confidence: float
    stage: str
    evidence: Evidence = field(default_factory=dict)
    # HAS_A only: every such whole has such a part. Otherwise the edge means "may have".
    true_part: bool = False

    @property
    def untyped(self) -> bool:
        """From a method that finds a broader tag, and cannot tell IS-A from other relations."""
        return bool(self.evidence.get("untyped"))

    @property
    def narrower(self) -> str:
        return self.subject if self.relation is Relation.IS_A else self.object

    @property
    def broader(self) -> str:
        return self.object if self.relation is Relation.IS_A else self.subject


@dataclass(frozen=True, slots=True)
class Run:
    """One extraction. `digest` covers its input and settings, and holds no clock time."""

    id: int
    digest: str
    method: str
    parameters: dict[str, Any]
    input_digest: str
    version: str


@dataclass(frozen=True, slots=True)
class Ontology:
    """Concepts sorted by id, and edges sorted by subject, relation and object."""

    concepts: list[Concept]
    edges: list[Edge]
    run: Run
    base_iri: str = DEFAULT_BASE_IRI


@dataclass(frozen=True, slots=True)
class Connection:
    """How to reach a Neo4j server."""

    uri: str
    user: str
    password: str = field(repr=False)
    database: str | None = None


@dataclass(frozen=True, slots=True)
class Term:
    """A concept before it has an id."""

    name: str  # normalised and singular: what evidence is sought for
    labels: tuple[str, ...]  # those it may be published under, best first
    aliases: dict[str, str]  # each spelling, commonest first, with why it belongs here
    count: int = 0
    synthetic: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    """All that a run proposed, surest first. `hierarchy.shaped` turns it into an ontology."""

    concepts: list[Concept]
    proposals: list[Edge]
    keep_shortcuts: bool
