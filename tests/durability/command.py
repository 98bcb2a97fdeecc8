"""The command line, which says when its imports are done, so that a fault lands in the work itself."""

import signal
from importlib import import_module

from ontostore.cli import main

if __name__ == "__main__":
    # A shell's background jobs inherit Ctrl-C as ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for module in ("store", "graph.loading", "methods.running", "methods.ontectas"):
        import_module(f"ontostore.{module}")
    print("ready", flush=True)
    main()
