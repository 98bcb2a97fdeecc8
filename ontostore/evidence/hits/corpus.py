"""Counts from a UTF-8 text file, or a folder of them."""

from collections.abc import Iterator
from pathlib import Path

from ontostore import progress
from ontostore.errors import InputError
from ontostore.evidence.hits import Surroundings
from ontostore.evidence.hits.text import Text
from ontostore.raw import digest_of

PASSAGE_CHARACTERS = 1_000_000


def source(argument: str, surroundings: Surroundings) -> Text:
    root = Path(argument).expanduser()
    files = [root] if root.is_file() else sorted(path for path in root.rglob("[!.]*") if path.is_file())
    if not files:
        raise InputError(f"There is no text at {root}; give corpus: a text file, or a folder of them.")
    sizes = [file.stat().st_size for file in files]

    def passages() -> Iterator[str]:
        with progress.step("Counting phrases in the corpus", sum(sizes)) as advance:
            for file, size in zip(files, sizes, strict=True):
                try:
                    with file.open(encoding="utf-8-sig") as text:
                        while lines := text.readlines(PASSAGE_CHARACTERS):
                            yield "".join(lines)
                except (OSError, UnicodeDecodeError) as error:
                    raise InputError(
                        f"Cannot read {file} as UTF-8 text ({error}); fix or remove it."
                    ) from error
                advance(size)

    return Text(passages, digest_of(sizes))
