import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from rdflib.compare import isomorphic

from ontostore import export
from ontostore.errors import InputError
from ontostore.export.values import rounded
from tests.export.checkers import parse
from tests.export.samples import AWKWARD, EXAMPLE, exported


@pytest.mark.parametrize(
    ("format", "syntax", "fix"),
    [("obo", None, "owl, skos"), ("owl", "n3", "rdfxml or turtle"), ("csv", "turtle", "Leave out")],
)
def test_an_unknown_format_or_syntax_is_refused_before_any_byte(format, syntax, fix):
    file = BytesIO()
    with pytest.raises(InputError, match=fix):
        export.check(format, syntax)
    with pytest.raises(InputError, match=fix):
        export.write(EXAMPLE, format, file, syntax)
    assert file.getvalue() == b""


def test_default_syntaxes():
    assert exported(EXAMPLE, "owl").startswith(b"<?xml")
    assert exported(EXAMPLE, "skos").startswith(b"@prefix")


def test_the_extension_tells_the_format():
    found = [export.format_of(Path(name)) for name in ("a.owl", "a.b.TTL", "a.json", "a.csv")]
    assert found == [("owl", "rdfxml"), ("skos", "turtle"), ("json", None), ("csv", None)]
    with pytest.raises(InputError, match=r"\.owl"):
        export.format_of(Path("a.owl.gz"))


@pytest.mark.parametrize(
    ("iri", "added"),
    [
        ("https://example.org", "/"),
        ("http://example.org/é%20/", ""),
        ("http://[::1]/t#", ""),
        ("urn:a:b", "/"),
    ],
)
def test_usable_base_iris(iri, added):
    assert export.check_base_iri(iri) == iri + added


@pytest.mark.parametrize(
    "iri",
    [
        "",
        "example.org/tags",
        "https://",
        "https:/example.org",
        "https://example.org:port/",
        "https://[example.org/",
        "https://example.org/a b",
        "https://example.org/a\n",
        "https://example.org/<a>",
        "https://example.org/[a]",
        "https://example.org/100%",
        "https://example.org/a#b#",
        "https://example.org/a/../",
        "http://www.w3.org/2002/07/owl#",
    ],
)
def test_unusable_base_iris_get_one_line(iri):
    with pytest.raises(InputError, match=r"\A.*--base-iri.*\Z"):
        export.check_base_iri(iri)


@pytest.mark.parametrize("format", ["owl", "skos"])
@pytest.mark.parametrize("syntax", ["rdfxml", "turtle"])
def test_each_syntax_holds_the_triples_of_the_rdflib_graph(format, syntax):
    for source in (EXAMPLE, AWKWARD):
        assert isomorphic(parse(exported(source, format, syntax)), export.to_rdflib(source, format))


def test_only_rdf_formats_become_graphs():
    with pytest.raises(InputError, match="owl or skos"):
        export.to_rdflib(EXAMPLE, "csv")


def test_rounding_keeps_small_and_large_numbers():
    numbers = (0.1 + 0.2, 1.23456789e-9, 123456789.25, -0.0, 1)
    assert [repr(rounded(each)) for each in numbers] == ["0.3", "1.23457e-09", "123456789.25", "0.0", "1.0"]


def test_writing_loads_no_rdf_library():
    script = (
        "import sys; from tests.export.samples import *; [exported(EXAMPLE, *each) for each in VARIANTS];"
        "print({'rdflib', 'owlready2'} & sys.modules.keys())"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True)
    assert output.strip() == "set()"
