"""An empty store on the shared server, through the API and through the command line."""

import pytest
from typer.testing import CliRunner

import ontostore
from ontostore.cli import app


@pytest.fixture
def store(empty_database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONTOSTORE_STORE", str(tmp_path / "store"))
    monkeypatch.setenv("ONTOSTORE_URI", empty_database.uri)
    monkeypatch.setenv("ONTOSTORE_USER", empty_database.user)
    monkeypatch.setenv("ONTOSTORE_PASSWORD", empty_database.password)
    with ontostore.open() as opened:
        yield opened


@pytest.fixture
def command(store):
    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run
