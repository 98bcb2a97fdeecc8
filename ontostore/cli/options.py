"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_STORE = Path(".ontostore")

StoreFolder = Annotated[
    Path,
    typer.Option("--store", envvar="ONTOSTORE_STORE", metavar="DIR", help="The folder that holds the store."),
]
Uri = Annotated[
    str | None,
    typer.Option(
        "--uri",
        envvar="ONTOSTORE_URI",
        metavar="URI",
        help="An existing Neo4j, with ONTOSTORE_USER, ONTOSTORE_PASSWORD and ONTOSTORE_DATABASE.",
    ),
]
MemoryLimit = Annotated[
    str | None,
    typer.Option(
        "--memory",
        envvar="ONTOSTORE_MEMORY",
        metavar="SIZE",
        help="For this command and the local Neo4j together, such as 8g. Default: the machine's.",
    ),
]
EngineName = Annotated[
    str | None,
    typer.Option(
        "--engine", envvar="ONTOSTORE_ENGINE", metavar="NAME", help="What cleans and counts: local or spark."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Answer yes to any question.")]
Author = Annotated[
    str | None,
    typer.Option("--by", metavar="NAME", help="Who decides. Default: ONTOSTORE_AUTHOR, or your login name."),
]
BaseIri = Annotated[
    str | None, typer.Option("--base-iri", metavar="IRI", help="What the IRI of each concept starts with.")
]
MinConfidence = Annotated[
    float | None,
    typer.Option(
        "--min-confidence", metavar="0..1", help="Higher gives fewer, surer edges, with no new scoring."
    ),
]
