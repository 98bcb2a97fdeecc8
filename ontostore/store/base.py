"""What every group of verbs shares."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ontostore.errors import StoreError
from ontostore.graph.database import Row
from ontostore.site import Site

if TYPE_CHECKING:
    from pandas import DataFrame

    from ontostore.raw import RawData


Confirm = bool | Callable[[str], bool]


def require_consent(confirm: Confirm, loss: str, alternative: str) -> None:
    if not (confirm(f"{loss}. Go on?") if callable(confirm) else confirm):
        raise StoreError(f"{loss}; give --yes (confirm=True in Python) to allow that, or {alternative}.")


class Verbs:
    def __init__(self, site: Site) -> None:
        self._site = site

    def _raw(self) -> "RawData":
        from ontostore.raw import RawData

        return RawData(self._site.folder / "raw", self._site.memory, self._site.engine)


def frame(rows: Sequence[Row] | Sequence[Sequence[object]], columns: list[str]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(rows, columns=columns)
