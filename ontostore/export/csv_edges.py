"""One row for each edge, safe to open in a spreadsheet."""

import codecs
import csv
import re
from typing import BinaryIO

from ontostore.export.values import json_ready, json_text, legible, rounded
from ontostore.model import Ontology, Relation

COLUMNS = (
    "subject",
    "subject_label",
    "relation",
    "object",
    "object_label",
    "confidence",
    "stage",
    "true_part",
    "evidence",
)

_RETYPED = re.compile(
    r"""
      [\s=+\-@＝＋－＠]    # a formula
    | \W*\d               # a number, date, time or sum of money
    | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d
    | (true|false)\s*$
    | \#(n/a|\w+(/0)?[!?])$
    | '                   # so that removing one apostrophe always gives the text back
    """,
    re.VERBOSE | re.IGNORECASE,
)


def write(ontology: Ontology, file: BinaryIO) -> None:
    labels = {concept.id: concept.label for concept in ontology.concepts}
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    rows = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(COLUMNS)
    for edge in ontology.edges:
        rows.writerow(
            (
                text_cell(edge.subject),
                text_cell(labels[edge.subject]),
                edge.relation.value,
                text_cell(edge.object),
                text_cell(labels[edge.object]),
                rounded(edge.confidence),
                text_cell(edge.stage),
                ("yes" if edge.true_part else "no") if edge.relation is Relation.HAS_A else "",
                # One column, since a column for each key would change every row when a key is added.
                legible(json_text(json_ready(edge.evidence))),
            )
        )


def text_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run or retype. Quoting does not stop it."""
    text = legible(text)
    return "'" + text if _RETYPED.match(text) else text
