"""Where training keeps what it can compute again."""

from functools import cache
from pathlib import Path

from ontostore.evidence.encoder import Encoder

WORK = Path(__file__).parent / "work"


@cache
def encoder() -> Encoder:
    return Encoder(WORK)


def unseen(site: str) -> Path:
    """The folder of the models that learned nothing from this site."""
    return WORK / f"without-{site}"
