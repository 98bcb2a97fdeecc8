from tests.curation.conftest import empty_store, store

__all__ = ["empty_store", "store"]
