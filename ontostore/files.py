"""Files that ship with the package, and writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ontostore.errors import InputError

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """A top-level folder of the repository, which a wheel carries inside the package."""
    packed = _PACKAGE / folder
    return packed if packed.is_dir() else _PACKAGE.parent / folder


def cache_folder() -> Path:
    """What every store of this user shares."""
    import platformdirs

    chosen = os.environ.get("ONTOSTORE_CACHE")
    return Path(chosen or platformdirs.user_cache_path("ontostore", appauthor=False)).expanduser().resolve()


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Write beside `path`, and rename over it only on success."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def written(path: Path) -> Iterator[BinaryIO]:
    """`replacing`, for a file that the user named."""
    try:
        # A device or pipe, such as /dev/stdout, must be written to and not replaced.
        with path.open("wb") if path.exists() and not path.is_file() else replacing(path.resolve()) as file:
            yield file
    except BrokenPipeError:
        raise  # The reader has seen enough, which is no fault.
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}); choose another place.") from error
