"""Several tags in one cell."""

import csv
import io
import itertools

import pytest

from ontostore.errors import InputError


def table(*cells, header="tags"):
    csv.writer(text := io.StringIO()).writerows([("id", header), *enumerate(cells)])
    return text.getvalue()


@pytest.mark.parametrize(
    "cells",
    [
        ("ice cream, tea,", "milk"),
        ("ice cream; tea", "milk"),
        ("ice cream / tea", "milk"),
        ("|ice cream|tea|", "|milk|"),
        ("ice cream\ntea", "milk"),
        ('"ice cream"|"tea"', "milk"),
        ("<ice cream><tea>", "<milk>"),
        ('["ice cream", "tea"]', "[]", "milk"),
        ("[u'ice cream', u'tea', None]", "['milk']"),
        ("['ice cream'\n 'tea']", "['milk']"),
        ("[ice cream, tea]", "[milk]", "[]", "[]"),
        ("{'ice cream', 'tea'}", "('milk',)"),
        ('{"ice cream",tea}', "{milk}", "{}"),
        ('c("ice cream", "tea")', "character(0)", 'c("milk")'),
        ("[{'id': 1, 'name': 'ice cream'}, {'id': 2, 'name': \"tea\"}]", '[{"tag": "milk"}]'),
        ('{"/m/1": "ice cream", "/m/2": "tea"}', '{"/m/3": "milk"}'),
    ],
)
def test_ways_to_write_a_list(load, cells):
    assert load(table(*cells)).tags == ["ice cream", "milk", "tea"]


def test_counts_inside_a_cell(load):
    loaded = load(table("{'indie': 12, 'rpg': 0}", '[["rock", "100"]]'))
    assert {row["tag"]: row["count"] for row in loaded.rows} == {"indie": 12, "rock": 100}
    assert "not positive" in loaded.notes


def test_a_comma_inside_a_tag_survives_a_rarer_separator(load):
    loaded = load(table("Smith, John; History", "Paris, France", "Art; Music"))
    assert loaded.tags == ["Art", "History", "Music", "Paris, France", "Smith, John"]
    assert "--tag-separator comma" in loaded.notes


def test_one_tag_a_row_is_never_split(load):
    tags = ["[rec]", "(500) days", "['unfinished", "paris, texas", "ice cream", "#1"]
    assert load("item,tag\n" + "".join(f'1,"{tag}"\n' for tag in tags)).tags == sorted(tags)


def test_lists_that_start_late_in_the_file_are_split(load):
    assert load(table(*["tea"] * 3000, "tea|milk")).reading.commonest_tags == {"tea": 3001, "milk": 1}


def test_spaces_are_a_question_until_an_option_settles_it(load):
    content = table("science fiction", '"new york" travel')
    with pytest.raises(InputError, match=r"--tag-separator space .* --tag-separator none"):
        load(content)
    assert load(content, tag_separator="space").tags == ["fiction", "new york", "science", "travel"]
    assert load(content, tag_separator="none").tags == ['"new york" travel', "science fiction"]


def test_spaces_separate_words_that_recombine(load):
    loaded = load(table(*map(" ".join, itertools.combinations("abcdefghij", 3)), "a 1,000"))
    assert set(loaded.tags) == {*"abcdefghij", "1,000"}
    assert "--tag-separator none" in loaded.notes


def test_hashtags(load):
    assert load(table("#tea #milk", "#tea")).tags == ["#milk", "#tea", "#tea"]


def test_commas_in_most_rows_of_a_long_table_are_a_question(load):
    with pytest.raises(InputError, match=r"--tag-separator comma .* --tag-separator none"):
        load('item,tag\n1,"Smith, John"\n1,"Paris, France"\n')


def test_a_broken_list_is_malformed(load):
    with pytest.raises(InputError, match=r"line 3: .* not a whole list"):
        load(table("['a']", "['b', 'c", "['d']"))
