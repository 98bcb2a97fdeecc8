"""Reading the list of things to tag."""

import csv
from pathlib import Path

from ontostore.curation.sheet import table_cells
from ontostore.errors import InputError
from ontostore.study.design import Resource

MOST_IMAGE_BYTES = 2_000_000
_SIGNATURES = {
    b"\x89PNG": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
    b"RIFF": "image/webp",
}
_COLUMNS = {
    "item": ("item", "id", "resource"),
    "title": ("title", "name"),
    "description": ("description",),
    "link": ("link", "url"),
    "image": ("image",),
}


def image_type(data: bytes) -> str | None:
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)


def read_resources(path: Path) -> tuple[Resource, ...]:
    """A .txt file with a title on each line, or CSV with item, title, description, link and image columns."""
    try:
        if path.suffix.lower() == ".txt":
            header, rows = ["title"], [[line] for line in path.read_text("utf-8-sig").splitlines()]
        else:
            header, *rows = table_cells(path.read_bytes()) or [[]]
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}); check the name.") from error
    except (UnicodeError, csv.Error) as error:
        raise InputError(f"Cannot read {path} ({error}); save it as CSV in UTF-8.") from error
    names = [name.strip().lower() for name in header]
    if not {*_COLUMNS["item"], *_COLUMNS["title"]} & set(names):
        raise InputError(f"{path} has no item or title column; add a header such as item,title,link.")
    resources: dict[str, Resource] = {}
    for row in rows:
        cells = dict(zip(names, map(str.strip, row), strict=False))
        item, title, description, link, image = (
            next((cells[name] for name in known if cells.get(name)), None) for known in _COLUMNS.values()
        )
        # An item may come many times, so that a file of tags will do as a list.
        if (id := item or title) and id not in resources:
            picture = _image(path.parent / image) if image else None
            resources[id] = Resource(id, title or id, description, link, picture)
    return tuple(resources.values())


def _image(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_IMAGE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}); name a file beside the list.") from error
    if len(data) > MOST_IMAGE_BYTES or not image_type(data):
        raise InputError(f"{path} cannot be shown; use a PNG, JPEG, GIF or WebP picture under 2 MB.")
    return data
