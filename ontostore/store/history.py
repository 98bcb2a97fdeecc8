"""Earlier runs and releases, and the soundness of the current one."""

from typing import TYPE_CHECKING

from ontostore.errors import InputError
from ontostore.graph.database import Database
from ontostore.graph.ontology import current_run
from ontostore.graph.state import State
from ontostore.store.base import Verbs

if TYPE_CHECKING:
    from ontostore.curation.changes import Diff
    from ontostore.curation.checking import Finding
    from ontostore.curation.history import RunEntry


class History(Verbs):
    def runs(self) -> "list[RunEntry]":
        """Every run, oldest first."""
        from ontostore.curation.history import runs

        return self._site.read(runs, needs_ontology=False)

    def diff(self, old: int | str | None = None, new: int | str | None = None) -> "Diff":
        """From one run or release to another; by default, from the run that was current before to this one.

        A run is taken with today's decisions, and a release as it was made.
        """
        from ontostore.curation.changes import difference
        from ontostore.curation.versions import version

        def read(database: Database, state: State) -> "Diff":
            first, second = state.previous_run if old is None else old, state.run if new is None else new
            if first is None or second is None:
                raise InputError(
                    "There has been only one run; `extract` again, or name a release to compare with."
                )
            names = [f"run {name}" if str(name).isdecimal() else str(name) for name in (first, second)]
            return difference(
                version(database, state, first), version(database, state, second), (names[0], names[1])
            )

        return self._site.read(read)

    def rollback(self, run: int | str) -> "RunEntry":
        """Make an earlier run, or a release's run, current again. Decisions and loaded items stay as they are."""
        from ontostore.curation.history import roll_back
        from ontostore.curation.versions import run_named

        self._site.require_data()
        with self._site.locked():
            writer = self._site.writer(items=False)
            roll_back(writer, run_named(writer.database, run))
            return next(entry for entry in self.runs() if entry.current)

    def release(self, name: str, run: int | str | None = None) -> "RunEntry":
        """Name the current ontology, or another run's. What is exported under that name never changes."""
        from ontostore.curation.history import release
        from ontostore.curation.versions import run_named

        self._site.require_data()
        with self._site.locked():
            writer = self._site.writer(items=False)
            database = writer.database
            release(
                writer, name, current_run(database, writer.state) if run is None else run_named(database, run)
            )
            return next(entry for entry in self.runs() if name in entry.releases)

    def check(self) -> "list[Finding]":
        """Structural faults, and then warnings. A sound store has no finding with `fault` set."""
        from ontostore.curation.checking import check

        return self._site.read(check)
