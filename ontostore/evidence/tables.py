"""The arrays that training/ ships in the package."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

DATA = Path(__file__).parent.parent / "data"

# Few enough levels to compress well; no component of a unit vector comes near the limit.
_LEVELS = 48
_BLOCK_ROWS = 4_096


def quantised(unit_vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    return np.round(unit_vectors * _LEVELS).astype(np.int8)


@cache
def arrays(path: Path) -> dict[str, NDArray[np.float32]]:
    with np.load(path, allow_pickle=False) as stored:
        loaded = dict(stored)
    return {
        name: array.astype(np.float32) / (_LEVELS if array.dtype == np.int8 else 1)
        for name, array in loaded.items()
    }


def in_blocks(
    network: Callable[..., NDArray[np.float32]], *inputs: NDArray[np.float32]
) -> NDArray[np.float32]:
    """A network's output, a few rows at a time, since its hidden layer is wide."""
    starts = range(0, max(1, len(inputs[0])), _BLOCK_ROWS)
    return np.vstack([network(*(rows[start : start + _BLOCK_ROWS] for rows in inputs)) for start in starts])
