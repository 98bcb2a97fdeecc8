"""What every reader must do."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontostore.errors import InputError
from ontostore.readers.formats import FORMATS
from tests.readers.writers import WRITERS

INPUTS = Path(__file__).parent / "inputs"
TAGGED = {
    "007": ["c++", "NA", "ice cream", "R&D"],
    "7": ["c#", ".net", "null", "1.10"],
    "21": ["café", "日本", "rock 'n' roll", '12"'],
}
every_writer = pytest.mark.parametrize("shape", WRITERS)


def pairs_of(tagged):
    return sorted((item, tag) for item, tags in tagged.items() for tag in tags)


def zipped(content):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("export/data", content)
    return saved.getvalue()


def test_every_format_is_in_the_suite():
    assert {shape.partition("/")[0] for shape in WRITERS} == set(FORMATS)


@every_writer
def test_the_format_is_found_and_text_stays_text(load, shape):
    loaded = load(WRITERS[shape](TAGGED))
    assert loaded.pairs == pairs_of(TAGGED)
    assert loaded.reading.files[0].format.split()[0] == shape.partition("/")[0]
    assert loaded.reading.dropped == {}


@every_writer
def test_the_format_can_be_named(load, shape):
    assert load(WRITERS[shape](TAGGED), input_format=shape.partition("/")[0]).pairs == pairs_of(TAGGED)


@every_writer
def test_packed_piped_and_several_at_once(load, shape, monkeypatch):
    content = WRITERS[shape](TAGGED)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(content))))
    loaded = load("-", zipped(content), bz2.compress(content), lzma.compress(content))
    assert loaded.pairs == sorted(pairs_of(TAGGED) * 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("shape", [shape for shape in WRITERS if shape not in ("excel", "parquet")])
def test_windows_text(load, shape, encoding):
    tagged = {"1": ["café", "rock ’n’ roll"], "2": ["€", "città"]}
    text = WRITERS[shape](tagged).decode().replace("\r", "").replace("\n", "\r\n")
    assert load(text.encode(encoding)).pairs == pairs_of(tagged)


@every_writer
def test_a_tag_past_the_limit_is_refused_or_skipped(load, shape):
    content = WRITERS[shape](TAGGED | {"99": ["x" * 2001]})
    with pytest.raises(InputError, match=r"(line|row|record) \d+: the tag .* limit of 2,000"):
        load(content)
    loaded = load(content, skip_malformed=True)
    assert (loaded.pairs, loaded.reading.dropped) == (pairs_of(TAGGED), {"malformed": 1})


@pytest.mark.parametrize("shape", ["json", "jsonl", "bookmarks", "xml", "excel", "parquet", "csv/lists"])
def test_a_file_cut_short_is_refused(load, shape):
    with pytest.raises(InputError):
        load(WRITERS[shape](TAGGED)[:-20])


tags = st.text(st.characters(categories=["L", "N"], include_characters="+#.&'-_"), min_size=1, max_size=8)
# A MovieLens file of small numbers is its ratings.
tags = tags.filter(lambda tag: not tag[0].isdigit())
tagged_items = st.dictionaries(
    st.integers(0, 999).map(str), st.lists(tags, min_size=2, max_size=4), min_size=2, max_size=4
)


@every_writer
@settings(max_examples=5)
@given(tagged=tagged_items)
def test_what_is_written_is_read(load, shape, tagged):
    assert load(WRITERS[shape](tagged)).pairs == pairs_of(tagged)


@pytest.mark.parametrize("path", sorted((INPUTS / "same").iterdir()), ids=lambda path: path.name)
def test_samples_give_the_result_of_the_clean_file(load, path):
    pairs = sorted((item.removeprefix("https://example.org/"), tag) for item, tag in load(path).pairs)
    clean = (INPUTS / "same/clean.csv").read_text("utf-8").splitlines()[1:]
    assert pairs == sorted(tuple(line.split(",")) for line in clean)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cut-short.csv.gz", "cut short"),
        ("empty.csv", "is empty"),
        ("header-only.csv", "a header and nothing under it"),
        ("no-tag-column.csv", "no tag column .* 'alpha', 'beta', 'gamma'.* --tag"),
        ("open-quote.csv", "line 2: a quote is left open"),
        ("missing.csv", "does not exist"),
        ("", "is a folder"),
    ],
)
def test_refusals_name_the_cause(load, name, cause):
    with pytest.raises(InputError, match=cause):
        load(INPUTS / "refused" / name)


def test_importing_the_readers_loads_no_data_library():
    code = "import sys, ontostore.readers; print({'duckdb', 'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
