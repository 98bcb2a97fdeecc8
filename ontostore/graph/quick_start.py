"""Importing the driver in a fifth of the time, for a process that will send it only plain values."""

import sys
from importlib import import_module

# The driver imports these if it can, in order to accept their types as parameters.
_OPTIONAL = ("numpy", "pandas", "pyarrow")


def import_plain_driver() -> None:
    hidden = [name for name in _OPTIONAL if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
