from tests.methods.stores import command, store

__all__ = ["command", "store"]
