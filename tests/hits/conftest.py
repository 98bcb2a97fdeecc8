import pytest

from ontostore.evidence.hits import Surroundings, hit_source
from tests.hits.service import service
from tests.methods.stores import command, store

__all__ = ["command", "service", "store"]


@pytest.fixture
def source(tmp_path):
    return lambda specification, titles=(): hit_source(
        specification, Surroundings(lambda: titles, tmp_path / "cache")
    )
