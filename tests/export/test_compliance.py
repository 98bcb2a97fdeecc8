"""What every format and syntax must do."""

import difflib
import os
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontostore import export
from ontostore.errors import InputError
from ontostore.model import Concept, Edge
from tests.export.readback import round_trip
from tests.export.samples import (
    AWKWARD,
    AWKWARD_LABELS,
    EXAMPLE,
    HAS_A,
    IS_A,
    RUN,
    VARIANTS,
    exported,
    ontology,
)

pytestmark = pytest.mark.parametrize(("format", "syntax"), VARIANTS)

IDS = st.text(st.characters(categories=["L", "Nd", "Mn", "Mc"], include_characters="-_"), min_size=1)
TEXT = st.text(st.characters() | st.sampled_from("\x00\x1b\r\n\t\"'\\<>&=,;\x85\ud800\uffff "))


def test_every_edge_keeps_its_direction_and_provenance(format, syntax):
    edges = round_trip(EXAMPLE, format, syntax).edges
    assert edges["dog", "IS_A", "animal"]["pattern"] == "such as"
    assert edges == {
        (edge.subject, edge.relation, edge.object): {"confidence": edge.confidence, "stage": edge.stage}
        | edge.evidence
        for edge in EXAMPLE.edges
    }


def test_unplaced_concepts_are_listed_except_in_the_table_of_edges(format, syntax):
    absent = {"entity", "to-read"} if format == "csv" else set()
    assert round_trip(EXAMPLE, format, syntax).labels.keys() == {c.id for c in EXAMPLE.concepts} - absent


def test_awkward_tags_stay_distinct_and_stay_text(format, syntax):
    labels = round_trip(AWKWARD, format, syntax).labels
    assert labels == AWKWARD_LABELS | {"top": "top", "escape": "a\x1b\x00b" if format == "json" else "a␛␀b"}


def _as_exported(text, format):
    def shown(character):
        if character < " " and character not in "\t\n\r":
            return chr(0x2400 + ord(character))
        return "\ufffd" if "\ud800" <= character <= "\udfff" or character in "\ufffe\uffff" else character

    if format == "json":
        # JSON itself joins the two halves of a surrogate pair.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return "".join(map(shown, text))


@settings(max_examples=40)
@given(id=IDS, label=TEXT, stage=TEXT, note=TEXT)
def test_any_text_parses_back(format, syntax, id, label, stage, note):
    source = ontology(
        [Concept(id, label, (note, stage)), Concept("group/top", "top", synthetic=True)],
        [Edge(id, IS_A, "group/top", 0.5, stage, {"note": note})],
    )
    found = round_trip(source, format, syntax)
    expected = _as_exported(label, format)
    assert found.labels[id] == ((expected.strip() or id) if syntax else expected)
    facts = found.edges[id, "IS_A", "group/top"]
    assert facts["stage"] == _as_exported(stage, format)
    # CSV holds evidence as JSON, which has its own escapes for control characters.
    assert _as_exported(facts["note"], "csv") == _as_exported(_as_exported(note, format), "csv")


@pytest.mark.parametrize("base", ["https://example.org/a&b/é#", "urn:example:tags/"])
def test_the_base_iri_changes_no_id(format, syntax, base):
    assert round_trip(replace(EXAMPLE, base_iri=base), format, syntax) == round_trip(EXAMPLE, format, syntax)


def test_a_bad_base_iri_is_refused_before_any_byte(format, syntax):
    file = BytesIO()
    with pytest.raises(InputError, match="--base-iri"):
        export.write(replace(EXAMPLE, base_iri="https://example.org/my tags/"), format, file, syntax)
    assert file.getvalue() == b""


def test_an_empty_ontology_parses_back(format, syntax):
    found = round_trip(ontology([]), format, syntax)
    assert (found.labels, found.edges) == ({}, {})


def test_another_process_writes_the_same_bytes(format, syntax):
    script = (
        "import sys; from tests.export.samples import EXAMPLE, export;"
        f"export.write(EXAMPLE, {format!r}, sys.stdout.buffer, {syntax!r})"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1", "LC_ALL": "C"}
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root)
    assert output == exported(EXAMPLE, format, syntax)


def test_run_id_ordering_and_float_noise_change_no_byte(format, syntax):
    again = replace(
        EXAMPLE,
        run=replace(RUN, id=99, parameters=dict(reversed(RUN.parameters.items()))),
        concepts=[replace(concept, aliases=concept.aliases[::-1]) for concept in EXAMPLE.concepts],
        edges=[
            replace(edge, confidence=edge.confidence + 1e-12, evidence=dict(reversed(edge.evidence.items())))
            for edge in EXAMPLE.edges
        ],
    )
    assert exported(again, format, syntax) == exported(EXAMPLE, format, syntax)


def test_a_new_edge_adds_lines_and_changes_only_the_digest(format, syntax):
    grown = ontology(
        [*EXAMPLE.concepts, Concept("cell", "cell")],
        [*EXAMPLE.edges, Edge("animal", HAS_A, "cell", 0.5, "wordnet", {"depth": 2}, true_part=True)],
    )
    grown = replace(grown, run=replace(RUN, digest="0123"))
    before, after = (exported(each, format, syntax).decode().splitlines() for each in (EXAMPLE, grown))
    removed = [line for line in difflib.ndiff(before, after) if line.startswith("-")]
    assert [RUN.digest in line for line in removed] == ([] if format == "csv" else [True])
    assert 0 < len(after) - len(before) < 35
