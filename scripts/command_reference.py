"""Write docs/commands.md from the commands' own help."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command
from typer.testing import CliRunner

from ontostore.cli import app

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def paths(command: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    if not hasattr(command, "commands"):
        yield path
    for name, child in getattr(command, "commands", {}).items():
        yield from paths(child, (*path, name))


def reference() -> str:
    sections = [
        "# Commands\n\nWritten by `python scripts/command_reference.py`. Options follow the command.\n"
    ]
    for path in paths(get_command(app)):
        text = CliRunner().invoke(app, [*path, "--help"], prog_name="ontostore", terminal_width=110).output
        sections.append(f"## {' '.join(path)}\n\n```text\n{text}```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
