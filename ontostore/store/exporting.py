"""The current ontology as files, graphs and tables."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from ontostore import export as formats
from ontostore.curation import versions
from ontostore.errors import InputError
from ontostore.files import replacing
from ontostore.graph.database import Database
from ontostore.graph.ontology import current_run
from ontostore.graph.state import State
from ontostore.model import Ontology
from ontostore.store.base import Verbs, frame

if TYPE_CHECKING:
    import owlready2
    import rdflib
    from pandas import DataFrame


class Exporting(Verbs):
    def ontology(
        self, *, base_iri: str | None = None, min_confidence: float | None = None, placed_only: bool = False
    ) -> Ontology:
        """The current ontology, or what it would be at another least confidence."""
        iri = base_iri and formats.check_base_iri(base_iri)

        def read(database: Database, state: State) -> Ontology:
            if min_confidence is None:
                return versions.current(database, state)
            from ontostore.methods.running import at_confidence

            return versions.of_run(
                database, state, at_confidence(current_run(database, state), min_confidence)
            )

        ontology = self._site.read(read)
        if placed_only:
            placed = {end for edge in ontology.edges for end in (edge.subject, edge.object)}
            ontology = replace(
                ontology, concepts=[concept for concept in ontology.concepts if concept.id in placed]
            )
        return replace(ontology, base_iri=iri or ontology.base_iri)

    def export(
        self,
        out: str | Path | BinaryIO | None = None,
        format: str | None = None,
        *,
        syntax: str | None = None,
        **selection: Any,
    ) -> bytes | None:
        """Write to a path or a binary file, or return the bytes. `selection` is as for `ontology`."""
        if format:
            formats.check(format, syntax)
        target = BytesIO() if out is None else Path(out) if isinstance(out, str) else out
        write_export(self.ontology(**selection), target, format, syntax)
        return target.getvalue() if out is None and isinstance(target, BytesIO) else None

    def to_rdflib(self, format: str = "owl", **selection: Any) -> "rdflib.Graph":
        return formats.to_rdflib(self.ontology(**selection), format)

    def to_owlready(self, **selection: Any) -> "owlready2.Ontology":
        return formats.to_owlready(self.ontology(**selection))

    def concepts(self, **selection: Any) -> "DataFrame":
        """A row for each concept: id, label, aliases, count and synthetic."""
        columns = ["id", "label", "aliases", "count", "synthetic"]
        concepts = self.ontology(**selection).concepts
        return frame([{name: getattr(concept, name) for name in columns} for concept in concepts], columns)

    def edges(self, **selection: Any) -> "DataFrame":
        """A row for each edge, with its ends by id and by label."""
        ontology = self.ontology(**selection)
        label = {concept.id: concept.label for concept in ontology.concepts}
        own = ["subject", "relation", "object", "confidence", "stage", "evidence"]
        rows = [
            {"subject_label": label[edge.subject], "object_label": label[edge.object]}
            | {name: getattr(edge, name) for name in own}
            for edge in ontology.edges
        ]
        return frame(rows, [*own, "subject_label", "object_label"])


def write_export(ontology: Ontology, target: Path | BinaryIO, format: str | None, syntax: str | None) -> None:
    if not isinstance(target, Path):
        formats.write(ontology, format or "owl", target, syntax)
        return
    format = format or formats.format_of(target)[0]
    if format == "owl" and target.suffix.lower() == ".ttl":
        syntax = syntax or "turtle"
    try:
        # A device or pipe, such as /dev/stdout, must be written to and not replaced.
        with (
            target.open("wb")
            if target.exists() and not target.is_file()
            else replacing(target.resolve()) as file
        ):
            formats.write(ontology, format, file, syntax)
    except OSError as error:
        raise InputError(f"Cannot write {target} ({error.strerror}); choose another place.") from error
