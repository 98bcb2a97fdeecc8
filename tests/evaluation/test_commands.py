"""evaluate, compare and compare-pairs on a real store."""

import json
import re
from pathlib import Path

import pandas
import pytest

import ontostore
from ontostore.errors import InputError
from ontostore.evaluation.measuring import measure
from ontostore.evaluation.report import html_report
from ontostore.evaluation.taxonomy import Taxonomy
from tests.methods.examples import DATA, H1, records

HITS = f"table:{DATA / 'worked-example-hits.csv'}"
A5 = {"min_count": 2, "min_support": 0.1, "min_conf": 0.6}
GOLD = "child\tparent\ndog\tpet\npet\tanimal\ncat\tpet\nbrowser\tsoftware\n"


def test_compare_measures_methods_and_leaves_the_store_as_it_was(store, command):
    store.build(DATA / "worked-example.csv", method="heymann-benz")
    census = "MATCH (n) RETURN count(n) AS nodes, sum(COUNT { (n)-->() }) AS links"
    before = store.export(format="json"), store.query_rows(census)
    Path("gold.tsv").write_text(GOLD)
    settings = [word for name, value in A5.items() for word in ("--set", f"{name}={value}")]
    result = command(
        "compare",
        "--method",
        "ontectas,heymann",
        "--method",
        "lfz",
        "--hits",
        HITS,
        *settings,
        "--gold",
        "gold.tsv",
        "--json",
    )
    found = json.loads(result.stdout)
    assert list(found["methods"]) == ["ontectas", "heymann"]
    assert "needs users" in found["skipped"]["lfz"]
    ontectas = found["methods"]["ontectas"]
    assert (ontectas["edges"], ontectas["parts"], ontectas["shape"]["aut"]) == (6, 1, 5.5)
    assert (ontectas["precision"]["IS_A"]["value"], ontectas["gold"]["overall"]["taxonomic"]["f"]) == (1, 1)
    assert "Relative recall" in Path("comparison.html").read_text()
    assert (store.export(format="json"), store.query_rows(census)) == before


def test_the_common_floor_reaches_methods_that_work_in_the_graph(store):
    store.load(DATA / "worked-example.csv")
    store.load(pandas.DataFrame({"item": ["1", "2", "3"], "tag": "animal", "count": 5}), append=True)
    comparison = store.compare(["ontectas"], hits=HITS, settings=A5, under=150)
    assert (comparison.floor, comparison.methods["ontectas"].parts) == (5, 0)


def test_evaluate_draws_a_sheet_and_reads_it_back(store, command):
    store.build(DATA / "worked-example.csv", method="ontectas", hits=HITS, settings=A5)
    assert "Correct IS_A edges, by WordNet" in command("evaluate", "--sample", 20).stdout
    rows = pandas.read_csv("sample.csv")
    rows[rows.columns[-1]] = ["part of" if tag == "tail" else "kind of" for tag in rows["narrower"]]
    rows.to_csv("sample.csv", index=False)
    shown = command("evaluate", "--judged", "sample.csv", "-o", "judged.html").stdout
    assert re.search(r"ontectas +6 +6 +1\.00 \(0\.61-1\.00\) +3 +2\.00 +1\.50", shown)
    assert "Five-way judgement" in Path("judged.html").read_text()
    comparison = store.evaluate(judged="sample.csv")
    assert comparison.hit_rate["closed"].histogram == [0, 0, 0, 0, 0, 0, 1, 0, 0, 2]
    assert comparison.to_frame().loc["ontectas", "precision.HAS_A.value"] == 1
    assert store.evaluate(store.to_rdflib()).methods["ontectas"].gold.overall.taxonomic.f == 1


def test_compare_pairs_is_one_command(store, command):
    flat = pandas.DataFrame({"item": ["1", "1", "2", "2"], "tag": ["old", "castle", "old", "castle"]})
    store.load(flat, pairs=pandas.DataFrame(records(), columns=["user", "item", "specific", "general"]))
    Path("gold.tsv").write_text("".join(f"{child}\t{parent}\n" for parent in H1 for child in H1[parent]))
    methods = json.loads(command("compare-pairs", "--gold", "gold.tsv", "--json").stdout)["methods"]
    assert {name: scores["shape"]["aut"] for name, scores in methods.items()} == {
        "H1": 8.5,
        "H2": 1,
        "H3": 10,
    }
    assert methods["H1"]["gold"]["overall"]["taxonomic"]["f"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["nope"]}, "no method 'nope'"),
        ({"methods": ["ontectas"]}, "--hits"),
        ({"methods": ["bb"], "hits": HITS}, "leave out --hits"),
        ({"methods": ["bb"], "settings": {"topics": 3}}, "takes the setting 'topics'"),
        ({"methods": ["bb", "dag"], "settings": {"dag.topics": 1}}, "For dag: topics=1"),
        ({"methods": ["bb"], "subtrees": ["dog"]}, "--gold"),
        ({"methods": ["bb"], "gold": "absent.tsv"}, "does not exist"),
    ],
)
def test_a_mistake_is_found_before_any_store_is_opened(tmp_path, options, message):
    with ontostore.open(tmp_path / "none") as unopened, pytest.raises(InputError, match=message):
        unopened.compare(**options)


def test_the_report_keeps_text_as_text_and_fetches_nothing():
    taxonomy = Taxonomy.of_edges([("dog", "<script>alert(1)</script>")])
    page = html_report(measure({"<b>a</b>": taxonomy, "empty": Taxonomy.of_edges([])}, gold=taxonomy))
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|<b>|src=|href=|url\(", page)
