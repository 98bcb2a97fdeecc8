import os
import subprocess
import sys
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "tests" / "data" / "worked-example.csv"
KITCHEN = ROOT / "examples" / "kitchen.csv"
HITS = f"table:{EXAMPLE.with_name('worked-example-hits.csv')}"
SETTINGS = {"min_count": 2, "min_support": 0.1, "min_conf": 0.6}


def build_example(store, **settings):
    return store.build(EXAMPLE, method="ontectas", hits=HITS, settings=SETTINGS | settings)[1]


def frame(items):
    """A table of assignments from a list of tags for each item."""
    return pd.DataFrame(
        [(f"i{n}", tag) for n, tags in enumerate(items) for tag in tags], columns=["item", "tag"]
    )


def rows(store, cypher):
    return {tuple(row.values()) for row in store.query_rows(cypher)[1]}


def edges(store, relation="IS_A"):
    return rows(store, f"MATCH (a:Tag)-[:{relation}]->(b:Tag) RETURN a.label, b.label")


def command(
    *arguments, connection=None, program=(sys.executable, "-m", "ontostore"), cwd=None, **environment
):
    clean = {name: value for name, value in os.environ.items() if name not in ("ONTOSTORE_URI", "PYTHONPATH")}
    if connection:
        clean |= {"ONTOSTORE_URI": connection.uri, "ONTOSTORE_PASSWORD": connection.password}
    return subprocess.run(
        [*program, *map(str, arguments)],
        env=clean | environment,
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
    )
