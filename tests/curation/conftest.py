"""A small invented site, and a method whose proposals each test chooses."""

import pytest

pytest.register_assert_rewrite("tests.curation.sites")

from tests.curation.sites import ANIMALS, install_scripted_method, open_store, tagging  # noqa: E402


@pytest.fixture
def empty_store(empty_database, tmp_path, monkeypatch):
    install_scripted_method(monkeypatch)
    monkeypatch.setenv("ONTOSTORE_AUTHOR", "ada")
    with open_store(empty_database, tmp_path / "store") as opened:
        yield opened


@pytest.fixture
def store(empty_store):
    empty_store.load(tagging())
    empty_store.extract("scripted", edges=ANIMALS, min_confidence=0.5)
    return empty_store
