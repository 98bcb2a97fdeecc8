"""The public API: every verb of the command line, on one store."""

from typing import Self

from ontostore.store.browsing import Browsing
from ontostore.store.collecting import Collecting
from ontostore.store.evaluating import Evaluating
from ontostore.store.exporting import Exporting
from ontostore.store.history import History
from ontostore.store.keeping import Keeping
from ontostore.store.reviewing import Reviewing
from ontostore.store.sharing import Sharing


class Store(Collecting, Browsing, Evaluating, Exporting, Reviewing, Sharing, History, Keeping):
    """One site's tags and ontology. Get one from `ontostore.open`."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The local server stays up for the next command, and stops itself when idle."""
        self._site.close()
