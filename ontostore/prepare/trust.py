"""Which assignments count as evidence: not strays, and not one person's flood."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontostore.prepare.cooccurrence import counts_of, incidence, sizes, strongest_in_rows
from ontostore.raw import Assignments, Integers

MANY_USERS = 20
# An item needs this many assignments before a small share of them means anything.
BUSY_ITEM = 50
STRAY_SHARE = 0.1
MOST_TAGS_OF_ITEM = 500


@dataclass(frozen=True)
class Usage:
    """How a site uses each term. Matrices are items by terms."""

    held: sparse.csr_array
    trusted: sparse.csr_array
    users: NDArray[np.float32]  # NaN unless the site has many users

    @property
    def items(self) -> Integers:
        return sizes(self.held)

    @property
    def trusted_items(self) -> Integers:
        return sizes(self.trusted)

    @property
    def site_items(self) -> int:
        return int(self.held.shape[0])

    def together(self, first: Integers, second: Integers, *, trusted: bool) -> Integers:
        """How many items each pair shares. A position past the last term is on no item."""
        matrix = self.trusted if trusted else self.held
        used = np.maximum(first, second) < matrix.shape[1]
        counts = np.zeros(len(first), dtype=np.int64)
        counts[used] = counts_of(matrix, first[used], second[used])
        return counts

    def of(self, terms: Integers) -> "Usage":
        return Usage(self.held[:, terms], self.trusted[:, terms], self.users[terms])


def usage_of(data: Assignments, term: Integers, terms: int) -> Usage:
    """`term` is each assignment's term, or -1."""
    users = np.full(terms, np.nan, dtype=np.float32)
    counted = term >= 0
    if data.users >= MANY_USERS:
        by_user = _given(data.user + 1, term, np.ones(len(term)), counted, terms)
        # Rows with no user may be anybody's, so a term that has some is not one person's.
        users = (sizes(by_user) + (by_user[[0]].toarray()[0] > 0)).astype(np.float32)
        counted &= ~_floods(data, term, by_user)
    given = _given(data.item, term, data.count, counted, terms)
    return Usage(incidence(data.item, term, terms), _without_strays(given), users)


def _given(
    row: Integers, term: Integers, amount: np.ndarray, kept: np.ndarray, terms: int
) -> sparse.csr_array:
    shape = (int(row.max(initial=-1)) + 1, terms)
    return sparse.csr_array((amount[kept].astype(np.float64), (row[kept], term[kept])), shape=shape)


def _floods(data: Assignments, term: Integers, by_user: sparse.csr_array) -> NDArray[np.bool_]:
    """A term's busiest user counts for no more assignments than all its other users together."""
    named = by_user[1:].tocsc()
    busiest, most = named.argmax(axis=0), named.max(axis=0).toarray()
    allowed = np.maximum(1, by_user.sum(axis=0) - most)
    theirs = np.flatnonzero((term >= 0) & (data.user == busiest[term]))
    theirs = theirs[np.argsort(term[theirs], kind="stable")]
    position = np.arange(len(theirs)) - np.searchsorted(term[theirs], term[theirs])
    # Evenly spaced among their items, so that what is kept is typical of them.
    step = np.ceil(most / allowed)[term[theirs]]
    flood = np.zeros(len(term), dtype=bool)
    flood[theirs[position % step != 0]] = True
    return flood


def _without_strays(given: sparse.csr_array) -> sparse.csr_array:
    """Drops a tag from an item that gives it far less weight than the tag's items usually do."""
    item_total = np.repeat(given.sum(axis=1), np.diff(given.indptr))
    share = given.data / item_total
    terms = given.shape[1]
    usual = np.bincount(given.indices, share, terms) / np.maximum(1, sizes(given))
    stray = (
        (item_total >= BUSY_ITEM)
        & (share < STRAY_SHARE * usual[given.indices])
        & (given.data.max(initial=0) > 1)
    )
    kept = strongest_in_rows(given, np.where(stray, 0, share), MOST_TAGS_OF_ITEM)
    trusted = sparse.csr_array((kept.astype(np.int32), given.indices, given.indptr), shape=given.shape)
    trusted.eliminate_zeros()
    return trusted
