import pytest

import ontostore
from tests.core.helpers import build_example


@pytest.fixture
def store(empty_database, tmp_path):
    with ontostore.open(
        tmp_path / "store", uri=empty_database.uri, password=empty_database.password
    ) as opened:
        yield opened


@pytest.fixture
def example(store):
    build_example(store)
    return store
