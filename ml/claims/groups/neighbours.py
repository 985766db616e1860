"""Finding each row's nearest others without comparing every pair."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_MOST_HOLDERS = 300  # of one feature; rows that share a common one all meet among its first holders
_ROWS_AT_ONCE = 1_000


def incidence(rows: Sequence[Collection[int]]) -> csr_array:
    """A row for each row and a column for each distinct feature."""
    features, columns = np.unique(np.fromiter(chain.from_iterable(rows), np.int64), return_inverse=True)
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), len(features)))


def nearest_pairs(rows: csr_array, each: int) -> NDArray[np.int64]:
    """Distinct pairs of row numbers, the smaller first: each row with those of the largest dot product."""
    holders = rows.T.tocsr()
    place_in_run = np.arange(holders.nnz) - np.repeat(holders.indptr[:-1], np.diff(holders.indptr))
    holders.data[place_in_run >= _MOST_HOLDERS] = 0
    holders.eliminate_zeros()
    count, found = rows.shape[0], [np.empty(0, np.int64)]
    for start in range(0, count, _ROWS_AT_ONCE):
        products = rows[start : start + _ROWS_AT_ONCE] @ holders
        for row, (begin, end) in enumerate(zip(products.indptr, products.indptr[1:], strict=False), start):
            others = products.indices[begin:end].astype(np.int64)
            if len(others) > each + 1:
                others = others[np.argpartition(-products.data[begin:end], each)[: each + 1]]
            found.append(np.minimum(others, row) * count + np.maximum(others, row))
    pairs: NDArray[np.int64] = np.column_stack(np.divmod(np.unique(np.concatenate(found)), count))
    return pairs.compress(pairs[:, 0] != pairs[:, 1], axis=0)


def dot_products(rows: csr_array, pairs: NDArray[np.int64]) -> NDArray[np.float32]:
    products = np.zeros(len(pairs), np.float32)
    for start in range(0, len(pairs), 50 * _ROWS_AT_ONCE):
        some = slice(start, start + 50 * _ROWS_AT_ONCE)
        products[some] = rows[pairs[some, 0]].multiply(rows[pairs[some, 1]]).sum(axis=1)
    return products


def nearest_by_meaning(vectors: NDArray[np.float32], each: int, least: float) -> NDArray[np.int64]:
    """Pairs of row numbers: each row with its nearest others, where their cosine reaches `least`."""
    found = [np.empty((0, 2), np.int64)]
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        for row, cosines in enumerate(vectors[start : start + _ROWS_AT_ONCE] @ vectors.T, start):
            cosines[row] = -1
            others = np.flatnonzero(cosines >= least)
            others = others[np.argsort(-cosines[others], kind="stable")[:each]]
            found.append(np.column_stack([np.full_like(others, row), others]))
    return np.vstack(found)
