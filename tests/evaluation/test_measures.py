"""The worked examples of each measure."""

import csv
from fractions import Fraction

import pytest
from scipy.stats import binomtest

from ontostore.errors import InputError
from ontostore.evaluation.hit_rate import hit_rates, summarised, wordnet_edges
from ontostore.evaluation.measuring import measure
from ontostore.evaluation.overlap import common_roots, cotopies, gold_scores
from ontostore.evaluation.ratios import Prf, Share
from ontostore.evaluation.shape import shape
from ontostore.evaluation.sus import sus_score, sus_summary
from ontostore.evaluation.taxonomy import Taxonomy
from ontostore.evaluation.wordnet_check import missing_edge_rate, wordnet_check
from ontostore.raw import assignments_of
from ontostore.store import Store
from tests.methods.examples import DATA


def tree(**children):
    return Taxonomy.of_edges((child, parent) for parent, names in children.items() for child in names.split())


LEARNED = tree(animal="mammal cat bird", mammal="dog owl", toy="fish")
GOLD = tree(animal="mammal bird fish", mammal="dog cat horse", bird="owl duck")
A5 = [
    ("dog", "animal"),
    ("pet", "animal"),
    ("dog", "pet"),
    ("browser", "software"),
    ("web browser", "software"),
    ("web browser", "browser"),
]


def test_lexical_and_taxonomic_scores():
    overall = gold_scores(LEARNED, GOLD).overall
    assert tuple(vars(overall.lexical).values()) == pytest.approx((7 / 8, 7 / 9, 14 / 17))
    assert tuple(vars(overall.taxonomic).values()) == pytest.approx((31 / 42, 4 / 7, 248 / 385))


def test_cotopies():
    common = LEARNED.concepts & GOLD.concepts
    assert cotopies(LEARNED, common)["mammal"] == {"animal", "dog", "owl"}
    assert cotopies(GOLD, common)["mammal"] == {"animal", "cat", "dog"}
    assert cotopies(LEARNED, common)["fish"] == set()


def test_nothing_in_common_gives_zero_and_an_undefined_f():
    assert gold_scores(tree(tool="saw"), GOLD).overall.taxonomic == Prf(0, 0, None)
    assert gold_scores(tree(), GOLD).overall.lexical == Prf(None, 0, None)


def test_names_match_whatever_their_case_number_or_spelling():
    learned = Taxonomy(
        frozenset({"hiphop", "Genres"}), frozenset({("hiphop", "Genres")}), aliases={"hiphop": ("Hip-Hop",)}
    )
    assert gold_scores(learned, Taxonomy.of_edges([("hip_hop", "genre")])).overall.taxonomic.f == 1


def test_subtrees_are_cut_from_both_sides_and_pooled():
    scores = gold_scores(LEARNED, GOLD, ["Mammals", "bird"])
    assert scores.subtrees["mammal"].lexical == Prf.of(2 / 3, 2 / 4)
    assert scores.subtrees["bird"].taxonomic == Prf(0, 0, None)
    assert scores.pooled.lexical == Prf.of(3 / 4, 3 / 7)
    assert scores.pooled.taxonomic.precision == pytest.approx(2 / 3)
    assert common_roots([LEARNED, tree(animal="bird")], GOLD) == ["animal", "bird"]
    with pytest.raises(InputError, match="no concept 'toy'"):
        measure({"a": LEARNED}, gold=GOLD, subtrees=["toy"])


def test_area_under_the_tree():
    assert (shape(GOLD.edges).aut, shape(LEARNED.edges).aut, shape([], ["root"]).aut) == (6, 7.5, 0)


def test_depth_is_by_the_longest_path():
    found = shape(A5)
    assert (found.max_depth, found.mean_depth, found.mean_children, found.aut) == (3, 2, 1.5, 5.5)


def test_a_cycle_from_merged_names_is_survived():
    looped = tree(software="tool", tool="software editor")
    assert shape(looped.edges).max_depth in (2, 3)
    assert gold_scores(looped, looped).overall.taxonomic.f == 1


def test_hit_rate_in_both_worlds():
    with (DATA / "worked-example.csv").open() as file:
        data = assignments_of((None, row["item"], row["tag"]) for row in csv.DictReader(file))
    rates = hit_rates(data, A5)
    assert rates == {"dog": 1, "pet": Fraction(3, 5), "web browser": 1}
    assert wordnet_edges(data, ["zebra", "cute"]) == {("zebra", "animal")}
    summary = summarised([*rates.values(), Fraction(0), Fraction(1, 2)])
    assert (summary.histogram, summary.at_zero, summary.above_half) == (
        [1, 0, 0, 0, 0, 1, 1, 0, 0, 2],
        0.2,
        0.6,
    )


def test_wordnet_confirms_any_sense_instances_and_synonyms_of_ancestors():
    edges = [("dog", "animal"), ("paris", "metropolis"), ("animal", "dog"), ("webdesign", "design")]
    check = wordnet_check(edges)
    assert (check.all_edges.value, check.known_edges.value) == (2 / 4, 2 / 3)


def test_the_missing_edge_rate_gives_the_published_values():
    assert missing_edge_rate(0.25, 0.66) == pytest.approx(0.6212, abs=5e-5)
    assert missing_edge_rate(0.46, 0.63) == pytest.approx(0.2698, abs=5e-5)
    assert missing_edge_rate(0.1, 0) is None


def test_precision_and_relative_recall_against_a_gold_standard():
    scores = measure({"a": LEARNED, "b": tree(bird="owl", animal="cat")}, gold=GOLD).methods
    # toy is not in the gold standard, and an owl is no mammal.
    assert (scores["a"].precision["IS_A"].count, scores["a"].precision["IS_A"].total) == (4, 5)
    assert [own.relative_recall["IS_A"] for own in scores.values()] == [4 / 5, 2 / 5]
    assert scores["a"].correct_shape["IS_A"].levels == [1, 3, 1]


@pytest.mark.parametrize(("count", "total"), [(0, 10), (7, 20), (150, 150)])
def test_intervals_are_wilsons(count, total):
    share = Share.of(count, total)
    assert (share.low, share.high) == pytest.approx(
        tuple(binomtest(count, total).proportion_ci(method="wilson"))
    )


def test_sus():
    form = [4, 2, 4, 1, 3, 2, 5, 2, 4, 3]
    assert sus_score(form) == 75
    assert sus_summary([form]).sd is None
    row = Store.sus({"pairs": [form, [3] * 10]}).iloc[0]
    assert (row["forms"], row["mean"], row["sd"]) == (2, 62.5, pytest.approx(17.678, abs=1e-3))


@pytest.mark.parametrize("form", [[3] * 9, [3] * 9 + [None], [3] * 9 + [6], [3] * 9 + [2.5]])
def test_an_incomplete_sus_form_is_refused(form):
    with pytest.raises(InputError, match="all 10 items"):
        sus_score(form)
