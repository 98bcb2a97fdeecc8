"""The Cypher under cypher/, by name."""

from functools import cache

from ontostore.files import shipped


@cache
def cypher(name: str) -> str:
    """The text of cypher/NAME.cypher."""
    return (shipped("cypher") / f"{name}.cypher").read_text(encoding="utf-8")


def statements(name: str) -> list[str]:
    """The statements of a file that holds several, each ending its line with a semicolon."""
    return [statement for statement in cypher(name).split(";\n") if statement.strip()]
