"""The `ontostore` command: a thin layer over the Python API."""

import sys

import typer

from ontostore import progress
from ontostore.cli import browse, build, db, decide, evaluate, export, history, review
from ontostore.cli.output import progress_bar, say
from ontostore.errors import OntostoreError

app = typer.Typer(
    help="Turn a site's tags into a taxonomy in Neo4j, and export it as OWL or SKOS.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (build, export, browse, decide, review, history, evaluate):
    app.add_typer(commands.app)
app.add_typer(db.app, name="db")


def main() -> None:
    progress.display.set(progress_bar)
    try:
        app()
    except OntostoreError as error:
        say(f"Error: {error}")
        sys.exit(1)
