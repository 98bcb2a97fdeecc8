"""How many items each pair of terms shares: counted once, a range of terms at a time, and then looked up."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import sparse

from ontostore.prepare.cooccurrence import Pairs, each_once, strongest_neighbours
from ontostore.raw import Integers
from ontostore.raw.arrays import narrowed
from ontostore.raw.engine import Engine
from ontostore.raw.pieces import Piece, opened, stored

# What a task needs for each entry of the slab that it builds, and for each cell of the block that it counts.
ENTRY_BYTES = 24
CELL_BYTES = 48
# Neighbours are chosen from this many cells at a time, which stay in the processor's cache.
_CELLS_AT_ONCE = 250_000

# Gives one part's matrix of items by terms.
Loader = Callable[[], sparse.csr_array]


class PairCounts:
    """A block holds whole rows of the terms-by-terms counts, as sorted `cell` numbers with their `count`.

    Sums over parts would each be nearly as large as the whole, so the parts are first joined into a few slabs.
    """

    def __init__(self, engine: Engine, parts: Sequence[Loader], entries: int, terms: int) -> None:
        """`entries` is about how many the parts' matrices have in all."""
        self._engine, self.terms, self._scratch = engine, terms, engine.scratch()
        slabs_scratch = engine.scratch()
        step = max(1, len(parts) * engine.task_bytes // (ENTRY_BYTES * max(1, entries)))
        tasks = [(parts[at : at + step], slabs_scratch.place(at)) for at in range(0, len(parts), step)]
        slabs, cells = [], np.zeros(terms, dtype=np.int64)
        for slab, products in engine.map("Joining parts", _slab, tasks):
            slabs.append(slab)
            cells += products
        cells = np.minimum(cells, terms)
        most = max(1, min(engine.task_bytes // CELL_BYTES, int(cells.sum()) // (2 * engine.threads)))
        self._firsts = np.flatnonzero(np.diff((cells.cumsum() - cells) // most, prepend=-1))
        ranges = itertools.pairwise([*self._firsts.tolist(), terms])
        blocks = [(first, end, self._scratch.place(first)) for first, end in ranges]
        self._blocks = list(engine.map("Counting co-occurrences", partial(_block, slabs, terms), blocks))

    def of(self, first: Integers, second: Integers) -> Integers:
        """The counts of pairs of different terms."""
        cell = first.astype(np.int64) * self.terms + second
        order = np.argsort(cell)
        cuts = [*np.searchsorted(cell[order], self._firsts * self.terms).tolist(), len(cell)]
        counts = np.zeros(len(cell), dtype=np.int64)
        for piece, row, (start, end) in zip(
            self._blocks, self._firsts, itertools.pairwise(cuts), strict=True
        ):
            if start < end and len((block := opened(piece))["cell"]):
                asked = order[start:end]
                wanted = (cell[asked] - row * self.terms).astype(block["cell"].dtype)
                at = np.minimum(np.searchsorted(block["cell"], wanted), len(block["cell"]) - 1)
                counts[asked] = np.where(block["cell"][at] == wanted, block["count"][at], 0)
        return counts

    def neighbours(self, size: Integers) -> Pairs:
        """Each term's strongest. A term whose `size` is given as 0 takes no part."""
        tasks = list(zip(self._blocks, self._firsts.tolist(), strict=True))
        return each_once(
            list(self._engine.map("Choosing neighbours", partial(_neighbours, size), tasks)), size
        )

    def at_least(self, least: int) -> Pairs:
        """Every pair with this count or more, the lower term first."""
        found = [np.empty((3, 0), dtype=np.int64)]
        for block, first in zip(map(opened, self._blocks), self._firsts.tolist(), strict=True):
            row = np.repeat(
                np.arange(len(block["start"]) - 1, dtype=block["cell"].dtype), np.diff(block["start"])
            )
            column = block["cell"] - row * self.terms
            kept = np.flatnonzero((block["count"] >= least) & (row + first < column))
            found.append(np.stack([row[kept] + first, column[kept], block["count"][kept]], dtype=np.int64))
        return Pairs(*np.concatenate(found, axis=1))


def _slab(parts: Sequence[Loader], place: Path | None) -> tuple[Piece, Integers]:
    """The items with two terms or more, both ways round, and the products that each term's row will take."""
    matrices = (load() for load in parts)
    by_item = sparse.vstack([part[np.diff(part.indptr) > 1] for part in matrices], format="csr")
    by_term = by_item.T.tocsr()
    ones = np.ones(by_item.nnz, dtype=np.int32)
    products = sparse.csr_array((ones, by_term.indices, by_term.indptr), by_term.shape) @ np.diff(
        by_item.indptr
    ).astype(np.int64)
    arrays = {"item_start": by_item.indptr, "term": by_item.indices, "term_start": by_term.indptr}
    return stored(place, **arrays, item=by_term.indices, ones=ones), products


def _block(slabs: Sequence[Piece], terms: int, first: int, end: int, place: Path | None) -> Piece:
    total = sparse.csc_array((end - first, terms), dtype=np.int32)
    for slab in map(opened, slabs):
        items, start = len(slab["item_start"]) - 1, slab["term_start"][first : end + 1]
        some = slice(start[0], start[-1])
        left = sparse.csr_array(
            (slab["ones"][some], slab["item"][some], start - start[0]), (end - first, items)
        )
        right = sparse.csr_array((slab["ones"], slab["term"], slab["item_start"]), (items, terms))
        # Turning a matrix round sorts it, for far less than `sort_indices` takes.
        product = (left @ right).tocsc()
        total = total + product if total.nnz else product
    block = total.tocsr()
    kind = np.uint32 if (end - first) * terms < 2**32 else np.int64
    cell = np.repeat((np.arange(end - first) * terms).astype(kind), np.diff(block.indptr))
    cell += block.indices.astype(kind)
    return stored(place, start=block.indptr, cell=cell, count=narrowed(block.data))


def _neighbours(size: Integers, piece: Piece, first: int) -> np.ndarray:
    block, terms = opened(piece), len(size)
    start = block["start"]
    cuts = np.flatnonzero(np.diff(start[:-1] // _CELLS_AT_ONCE, prepend=-1)).tolist()
    found = []
    for low, high in itertools.pairwise([*cuts, len(start) - 1]):
        cells = slice(start[low], start[high])
        column = (block["cell"][cells] % terms).astype(np.int32)
        rows = sparse.csr_array(
            (block["count"][cells], column, start[low : high + 1] - start[low]), (high - low, terms)
        )
        found.append(strongest_neighbours(rows, first + low, size))
    return np.concatenate(found, axis=1)
