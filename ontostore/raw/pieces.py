"""A piece is a few named arrays: in memory while a site is small, and otherwise a folder of files."""

from pathlib import Path

import numpy as np

Arrays = dict[str, np.ndarray]
Piece = Arrays | Path


def stored(place: Path | None, /, **arrays: np.ndarray) -> Piece:
    if place is None:
        return arrays
    place.mkdir(parents=True, exist_ok=True)
    for name, values in arrays.items():
        with (place / f"{name}.npy").open("wb") as file:
            # Unlike `np.save`, a plain write says why it failed when the disk is full.
            values = np.ascontiguousarray(values)
            np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(values))
            file.write(values.data)
    return place


def opened(piece: Piece) -> Arrays:
    """Files are mapped, so only what is looked at is read."""
    if isinstance(piece, dict):
        return piece
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in piece.iterdir()}
