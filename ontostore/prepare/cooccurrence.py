"""Counting the baskets that tags share, in bounded memory."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from ontostore import progress
from ontostore.errors import InputError
from ontostore.raw import Assignments, Integers

Kind = Literal["user", "item", "post"]

NEIGHBOURS = 10
MOST_PAIRS = 5_000_000
BLOCK_CELLS = 4_000_000


@dataclass(frozen=True)
class Pairs:
    """Each pair once, from the tag in fewer baskets to the tag in more."""

    rarer: Integers
    commoner: Integers
    count: Integers


def basket_of_rows(data: Assignments, kind: Kind) -> Integers:
    """The basket that each assignment falls in."""
    if kind == "item":
        return data.item
    if (data.user < 0).any():
        raise InputError(
            f"cooccurrence={kind} needs a user for every assignment; load a file with a user column, "
            "or set cooccurrence=item."
        )
    if kind == "user":
        return data.user
    return np.unique(data.item.astype(np.int64) * data.users + data.user, return_inverse=True)[1]


def incidence(basket: Integers, term: Integers, terms: int) -> sparse.csr_array:
    """Baskets by terms, 1 where the basket holds the term. Rows with term -1 are left out."""
    kept = term >= 0
    shape = (int(basket.max(initial=-1)) + 1, terms)
    held = sparse.csr_array((np.ones(kept.sum(), dtype=np.int32), (basket[kept], term[kept])), shape=shape)
    held.data[:] = 1
    return held


def sizes(held: sparse.csr_array) -> Integers:
    """How many baskets hold each term."""
    return np.bincount(held.indices, minlength=held.shape[1])


def count_blocks(held: sparse.csr_array) -> Iterator[tuple[int, sparse.csr_array]]:
    """The terms-by-terms counts, a few rows at a time, each block with the number of its first row."""
    by_term = held.T.tocsr()
    terms = by_term.shape[0]
    cells = np.minimum(by_term @ np.diff(held.indptr).astype(np.int64), terms)
    block_of_row = np.cumsum(cells) // BLOCK_CELLS
    bounds = [*np.flatnonzero(np.diff(block_of_row, prepend=-1)).tolist(), terms]
    with progress.step("Counting co-occurrences", terms) as advance:
        for first, end in itertools.pairwise(bounds):
            yield first, by_term[first:end] @ held
            advance(end - first)


def strongest_in_rows(block: sparse.csr_array, strength: np.ndarray, most: int) -> np.ndarray:
    """Marks the `most` entries of each row with the highest positive strength; ties go to the lower column."""
    marked = strength > 0
    for row in np.flatnonzero(np.diff(block.indptr) > most):
        cells = slice(block.indptr[row], block.indptr[row + 1])
        values = strength[cells]
        contenders = np.flatnonzero(values >= np.partition(values, -most)[-most])
        order = np.lexsort((block.indices[cells][contenders], -values[contenders]))
        chosen = np.zeros(len(values), dtype=bool)
        chosen[contenders[order[:most]]] = True
        marked[cells] &= chosen
    return marked


def counted_pairs(held: sparse.csr_array, frequent: int | None = None) -> Pairs:
    """Each term's strongest neighbours by Jaccard overlap, and every pair in `frequent` baskets or more."""
    size = sizes(held)
    found = [np.empty((3, 0), dtype=np.int64)]
    for first, block in count_blocks(held):
        row = np.repeat(np.arange(block.shape[0]) + first, np.diff(block.indptr))
        column, count = block.indices, block.data
        overlap = np.where(row == column, 0, count / (size[row] + size[column] - count))
        kept = strongest_in_rows(block, overlap, NEIGHBOURS)
        if frequent is not None:
            kept |= (count >= frequent) & (row < column)
        found.append(np.stack([row[kept], column[kept], count[kept]]))
        if frequent is not None and sum(part.shape[1] for part in found) > MOST_PAIRS:
            raise InputError(f"More than {MOST_PAIRS:,} pairs are frequent; raise min_support or min_count.")
    a, b, count = np.concatenate(found, axis=1)
    swap = (size[a] > size[b]) | ((size[a] == size[b]) & (a < b))
    rarer, commoner = np.where(swap, b, a), np.where(swap, a, b)
    _, once = np.unique(rarer * len(size) + commoner, return_index=True)
    return Pairs(rarer[once], commoner[once], count[once])


def counts_of(held: sparse.csr_array, first: Integers, second: Integers) -> Integers:
    """How many baskets each of these pairs shares."""
    counts = np.zeros(len(first), dtype=np.int64)
    for start, block in count_blocks(held):
        asked = np.flatnonzero((first >= start) & (first < start + block.shape[0]))
        if len(asked):
            block.sort_indices()
            counts[asked] = block[first[asked] - start, second[asked]]
    return counts
