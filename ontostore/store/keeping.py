"""The store as a whole: backing it up, restoring it and deleting it."""

import shutil
from contextlib import suppress
from pathlib import Path

from ontostore import progress
from ontostore.curation.log import read_log
from ontostore.errors import StoreError
from ontostore.files import written
from ontostore.graph.database import Database
from ontostore.graph.state import State
from ontostore.model import DEFAULT_BASE_IRI
from ontostore.server import LocalServer
from ontostore.store.base import Confirm, Verbs, require_consent


class Keeping(Verbs):
    def backup(self, path: str | Path) -> None:
        """Write everything to one zip file: the loaded tags, runs, decisions, releases, ids and studies."""
        from ontostore.curation.backup import KEPT_FOLDERS, write_backup

        site = self._site
        has_study = any(any((site.folder / name).glob("*")) for name in KEPT_FOLDERS)

        def write(database: Database | None, state: State) -> None:
            if database and not has_study and not _contents(database, state):
                raise StoreError("The store is empty; check --store and --uri.")
            with written(Path(path)) as file:
                write_backup(database, state, self._raw(), file)

        if not has_study:
            site.require_data()
        with site.locked(), progress.step("Backing up"):
            if site.has_data():
                site.read(write, needs_ontology=False)
            else:
                write(None, State())

    def restore(self, path: str | Path, *, confirm: Confirm = False) -> None:
        """Make this store what a backup holds, on any server. Replacing one that is not empty needs `confirm`."""
        from ontostore.curation.backup import opened_backup

        with opened_backup(Path(path)) as backup, self._site.locked():
            writer = self._site.writer()
            studies = ", ".join(backup.overwrites(self._site.folder))
            if contents := " and ".join(filter(None, (_contents(writer.database, writer.state), studies))):
                require_consent(confirm, f"Restoring would replace {contents}", "another --store")
            batches = backup.restore(writer, self._raw())
            if batches:
                self._raw().discard_all_but(batches, self._site.database_name)

    def delete(self, *, confirm: Confirm = False) -> None:
        """Delete the store. Other people's nodes on an external server, and their files in the folder, stay."""
        from ontostore.curation.backup import KEPT_FOLDERS
        from ontostore.graph.records import retire_all

        site = self._site
        site.require_data()
        with site.locked():
            where = site.database().connection.uri if site.is_external else site.folder
            loss = f"This would delete the store at {where}, with all its runs and decisions"
            require_consent(confirm, loss, "keep a copy first with `ontostore db backup`")
            if site.is_external:
                writer = site.writer()
                retire_all(writer, DEFAULT_BASE_IRI)
                writer.clear_leftovers()
            else:
                site.close()
                LocalServer(site.folder).stop()
                # Renamed first, so that a stop halfway leaves no store, and not a broken one.
                shutil.rmtree(site.folder / "neo4j.deleted", ignore_errors=True)
                (site.folder / "neo4j").rename(site.folder / "neo4j.deleted")
                shutil.rmtree(site.folder / "neo4j.deleted", ignore_errors=True)
            # Another database that was used with this folder, its own included, still needs the files.
            if self._raw().give_up(site.database_name) and not (site.folder / "neo4j").exists():
                for name in ("neo4j.deleted", "raw", "cache", *KEPT_FOLDERS):
                    shutil.rmtree(site.folder / name, ignore_errors=True)
        with suppress(OSError):
            if [path.name for path in site.folder.iterdir()] in ([], ["writer.lock"]):
                shutil.rmtree(site.folder)


def _contents(database: Database, state: State) -> str | None:
    decisions = len(read_log(database))
    return (
        f"{state.assignments:,} assignments and {decisions:,} decisions"
        if state.batches or decisions
        else None
    )
