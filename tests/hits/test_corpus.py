"""Counts from local text."""

import gzip
import json
import lzma
import tracemalloc

import pytest

from ontostore.errors import InputError
from ontostore.evidence.hits import Phrase, corpus

DOGS = Phrase("animal", " such as ", "dog")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts" / ".git").mkdir(parents=True)
    return tmp_path / "texts"


def test_a_folder_of_text_and_json_lines_is_read_packed_or_not(source, folder):
    record = json.dumps(
        {"url": "animals such as dogs", "title": "Animals", "text": "such as dogs. Animals,\nsuch as dogs"}
    )
    (folder / "a.txt").write_text("Animals such as dogs, and animals")
    (folder / "b.txt.xz").write_bytes(lzma.compress(b"such as dogs or an animal such as dog"))
    (folder / "c.jsonl").write_text(f"{record}\n\n")
    (folder / "d.json.gz").write_bytes(gzip.compress(b'"animals such as dogs"\n{"text": null}\n'))
    (folder / ".git" / "index").write_bytes(b"\xff")
    assert source(f"corpus:{folder}").counts([DOGS]) == {DOGS: 4}


@pytest.mark.parametrize(
    ("text", "phrase", "hits"),
    [
        ("Mice such as dormice", Phrase("mouse", " such as ", "dormouse"), 1),
        ("languages such as C++ and languages such as C#", Phrase("language", " such as ", "c"), 0),
        ("languages such as C++.", Phrase("language", " such as ", "c++"), 1),
        ("It is free. Software is not.", Phrase("free", " ", "software"), 0),
        ("animals such as dogfish", DOGS, 0),
        ("cuts of meat, especially web-browsers", Phrase("cut of meat", " especially ", "web browser"), 1),
    ],
)
def test_phrases_are_whole_words_within_a_sentence(source, folder, text, phrase, hits):
    (folder / "a.txt").write_text(text)
    assert source(f"corpus:{folder}").counts([phrase]) == {phrase: hits}


def test_one_endless_line_is_counted_exactly_in_bounded_memory(source, folder, monkeypatch):
    monkeypatch.setattr(corpus, "PASSAGE_CHARACTERS", 5_000)
    (folder / "a.txt").write_text(("We keep animals such as dogs " + "z" * 200 + ". ") * 10_000)
    opened = source(f"corpus:{folder}")
    opened.counts([Phrase("warm", " ", "up")])
    tracemalloc.start()
    hits = opened.counts([DOGS])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert hits == {DOGS: 10_000}
    assert peak < (folder / "a.txt").stat().st_size / 5


def test_expected_phrases_take_no_second_pass(source, folder):
    (folder / "a.txt").write_text("animals such as dogs")
    opened = source(f"corpus:{folder}")
    assert opened.expect([DOGS, Phrase("dog", " ", "animal")]) == "1 of 2 phrases occur in the text"
    (folder / "a.txt").unlink()
    assert opened.counts([DOGS]) == {DOGS: 1}


def test_the_digest_follows_the_content(source, folder):
    digests = set()
    for text in ("dog", "cat"):
        (folder / "a.txt").write_text(text)
        digests.add(source(f"corpus:{folder}").digest)
    assert len(digests) == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "no text at"),
        ("a.txt", b"caf\xe9 ", "as UTF-8"),
        ("a.txt.gz", gzip.compress(b"dog " * 100)[:-12], "Cannot read"),
        ("a.jsonl", b'{"text": "a"}\n{"text": ', "line 2: not one JSON value"),
        ("a.jsonl", b'{"words": "a"}', "field named text"),
    ],
)
def test_what_cannot_be_read_is_an_error_and_not_a_zero(source, folder, name, content, message):
    (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        source(f"corpus:{folder}").counts([DOGS])
