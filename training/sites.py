"""The sites in ../shared/data, which supply the usage behind each labelled pair."""

import tempfile
from functools import cache
from pathlib import Path

from ontostore import readers
from ontostore.raw import Assignments, RawData

DATA = Path(__file__).parents[2] / "shared" / "data"
SITES = ("bibsonomy", "citeulike", "cooking", "github", "goodbooks", "lastfm", "math", "tmdb")


@cache
def assignments(site: str) -> Assignments:
    with tempfile.TemporaryDirectory() as scratch:
        raw = RawData(Path(scratch))
        with raw.incoming() as folder:
            readers.read([DATA / "sites" / f"{site}.csv.gz"], readers.ReadOptions(), folder)
            return raw.assignments([raw.keep(folder)])
