"""Which rows are one item, and ids that are awkward to store."""

import json

import pytest

from ontostore.errors import InputError
from ontostore.readers import limits


def test_composed_and_decomposed_ids_are_one(load):
    reading = load("item,tag,user\ncaf\xe9.jpg,a,Zo\xeb\ncafe\u0301.jpg,b,Zoe\u0308\n").reading
    assert (reading.items, reading.users) == (1, 1)


def test_a_very_long_address_is_kept_under_a_shorter_id(load):
    urls = [f"https://example.org/{'日' * 3000}{end}" for end in "ab"]
    loaded = load("url,tag\n" + "".join(f"{url},tea\n" for url in urls))
    assert sorted(link for _, link in loaded.items.values()) == urls
    assert all(len(item.encode()) < limits.ID_BYTES for item in loaded.items)
    assert "shortened id" in loaded.notes
    assert list(load(f"item,tag\n{urls[0]},tea\n").items.values()) == [(None, None)]


def test_an_id_is_measured_in_bytes(load):
    with pytest.raises(InputError, match=r"line 2: the item .* 8,000 bytes"):
        load(f"item,tag\n{'日' * 3000},tea\n")


def test_rows_that_share_a_title_are_pointed_out(load):
    loaded = load('title,author,tags\nPoems,Keats,"a, b"\nPoems,Frost,"c, d"\n')
    assert "such as 'Poems', were read as one item" in loaded.notes


def test_ids_that_a_spreadsheet_rounded_are_pointed_out(load):
    assert "rounded" in load("item,tag\n9.78E+12,a\n9.78E+12,b\n").notes


def test_letterboxd_and_karakeep_items_are_their_links(load):
    films = "Name,Letterboxd URI,Tags\nDune,https://boxd.it/a,x\nDune,https://boxd.it/b,y\n"
    assert len(load(films).items) == 2
    marks = [{"title": None, "tags": ["a"], "content": {"url": f"https://example.org/{n}"}} for n in "12"]
    assert len(load(json.dumps({"bookmarks": marks})).items) == 2
