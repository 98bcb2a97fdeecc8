import codecs

import pytest

from ontostore.export.csv_edges import text_cell
from tests.export.readback import csv_rows
from tests.export.samples import AWKWARD, EXAMPLE, exported

RETYPED = ["=tag", "-tag", "+1", "@a", "\t=a", "9-11", "007", "1.10", "$5", "Sept-11", "TRUE", "#N/A", "'a"]


@pytest.mark.parametrize("text", RETYPED)
def test_what_a_spreadsheet_would_run_or_retype_is_marked_as_text(text):
    assert text_cell(text) == "'" + text


@pytest.mark.parametrize("text", ["dog", "c++", ".net", "#tag", "mp3", "may", "true crime", "日本", ""])
def test_other_text_is_left_alone(text):
    assert text_cell(text) == text


def test_ids_labels_and_stages_are_all_marked():
    (row,) = [row for row in csv_rows(exported(AWKWARD, "csv")) if "9-11" in row["subject"]]
    assert row["subject"] == row["subject_label"] == row["stage"] == "'9-11"


def test_one_byte_order_mark_tells_excel_the_encoding():
    content = exported(EXAMPLE, "csv")
    assert content.startswith(codecs.BOM_UTF8)
    assert content.count(codecs.BOM_UTF8) == 1


def test_true_parts_are_told_from_possible_ones():
    rows = {row["object"]: row["true_part"] for row in csv_rows(exported(EXAMPLE, "csv"))}
    assert (rows["wheel"], rows["sunroof"], rows["dog"]) == ("yes", "no", "")
