import json
import socket
from itertools import dropwhile

import pytest

from tests.core.helpers import EXAMPLE, HITS, command


def one_line(result):
    assert (result.returncode, result.stdout) == (1, "")
    # A step that takes long, as any may on a slow machine, is announced first.
    [line] = dropwhile(lambda line: line.endswith("..."), result.stderr.splitlines())
    return line


def test_results_go_to_standard_output(empty_database, tmp_path):
    def run(*arguments):
        result = command(*arguments, connection=empty_database, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return result.stdout

    loaded = json.loads(run("load", EXAMPLE, "--json"))
    assert (loaded["items"], loaded["tags"], loaded["assignments"], loaded["dropped"]) == (13, 16, 36, {})
    assert "ontostore extract" in one_line(command("export", connection=empty_database, cwd=tmp_path))
    settings = ("--set", "min_count=2", "--set", "min_support=0.1", "--set", "min_conf=0.6")
    assert run("extract", "--method", "ontectas", "--hits", HITS, *settings) == ""
    assert "└─ has tail (2)" in run("tree")
    assert "https://tags.example/dog" in run(
        "export", "--format", "skos", "--base-iri", "https://tags.example/"
    )
    query = "MATCH (c:Tag)-[:IS_A]->(:Tag {label: $p}) RETURN c.label"
    assert json.loads(run("query", query, "--param", "p=pet", "--json")) == [{"c.label": "dog"}]
    assert json.loads(run("query", "RETURN 0.0 / 0 AS share", "--json")) == [{"share": None}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["build", "missing.csv"], "missing.csv"),
        (["build", EXAMPLE, "--tag", "nope"], "nope"),
        (["build", EXAMPLE, "--method", "ontectas"], "--hits"),
        (["build", EXAMPLE, "--export", "out.doc"], ".owl"),
        (["build", EXAMPLE, "--export", "nowhere/out.owl"], "no folder nowhere"),
        (["export", "--format", "owl"], "ontostore build"),
    ],
)
def test_a_mistake_gets_one_line_and_starts_no_server(tmp_path, arguments, cause):
    assert cause in one_line(command(*arguments, cwd=tmp_path))
    assert not (tmp_path / ".ontostore" / "neo4j").exists()


def test_a_wrong_password_names_its_setting(neo4j, tmp_path):
    result = command("tree", connection=neo4j, cwd=tmp_path, ONTOSTORE_PASSWORD="wrong")
    assert "ONTOSTORE_PASSWORD" in one_line(result)


def test_an_unreachable_server_is_named(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{reserved.getsockname()[1]}"
        assert f"Cannot reach Neo4j at {uri}" in one_line(
            command("load", EXAMPLE, "--uri", uri, cwd=tmp_path)
        )
