"""Learning each account's row (laid out in ml.retrained.accounts) from the stories that it shared."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ml.evidence import Engagement, early_window
from ml.retrained.accounts import HOME_SITES, RANK, encode, site_code
from ml.retrained.arrays import Bools, Floats, Ints, log_ratio
from ml.retrained.training.examples import Example, is_fake
from ml.retrained.training.learners import Matrix, fit_margin, sparse_rows

_SITE_CODES = 2048


def _sharers(engagements: Iterable[Engagement]) -> list[str]:
    return list(dict.fromkeys(e.account for e in engagements if e.kind != "reply"))


def _marks(rows: Matrix) -> Matrix:
    return (rows > 0).astype(np.float32)


class SharingGraph:
    """Who shared which story, and who did so early."""

    def __init__(self, examples: Sequence[Example]) -> None:
        everyone = [_sharers(example.story.engagements) for example in examples]
        self.accounts = sorted({account for sharers in everyone for account in sharers})
        self._numbers = {account: number for number, account in enumerate(self.accounts)}
        self._fake = is_fake(examples)
        self._shared = _marks(self._rows(everyone))
        early = [_sharers(example.bare.window) for example in examples]
        self._early, self._first = self._rows(early), self._rows([sharers[:1] for sharers in early])
        self._sites = sparse_rows([np.array([site_code(e.story.site)]) for e in examples], _SITE_CODES)
        # With the text and the site beside them, the accounts' weights learn only what those do not say.
        others = [self._first / 2, self._sites / 2, Matrix([[e.content / 4, 1] for e in examples])]
        earliest = self._rows([_sharers(early_window(example.bare.window, 3)) for example in examples])
        self._designs = [sparse.hstack([rows, *others], format="csr") for rows in (self._early, earliest)]
        self._story_places = self._place_stories()

    def _rows(self, sharers: Sequence[Sequence[str]]) -> Matrix:
        numbers = [np.array([self._numbers[name] for name in names], dtype=np.int32) for names in sharers]
        return sparse_rows(numbers, max(len(self.accounts), 1))

    def _place_stories(self) -> Floats:
        """Low-rank coordinates, near for stories that the same accounts shared. No label enters them."""
        counts = np.asarray(self._shared.sum(0)).ravel()
        linking = np.flatnonzero(counts > 1)
        places = np.zeros((len(self._fake), RANK))
        if len(linking):
            rows = normalize(self._shared[:, linking] @ sparse.diags(np.log1p(len(places) / counts[linking])))
            found, _, _ = randomized_svd(rows, RANK, n_iter=3, random_state=0)
            places[:, : found.shape[1]] = found
        return places

    def learn(self, stories: Bools, wanted: Iterable[str] | None = None) -> dict[str, bytes]:
        """Rows from these stories alone. An account seen once, and late, is left to its tally."""
        early = _marks(self._early[stories])
        sizes = np.asarray(self._shared[stories].sum(0)).ravel()
        chosen = np.flatnonzero((sizes > 1) | (early.getnnz(0) > 0))
        if wanted is not None:
            chosen = np.intersect1d(chosen, [self._numbers.get(account, -1) for account in wanted]).astype(
                int
            )
        if not len(chosen):
            return {}
        fake = self._fake[stories]
        shared = self._shared[stories][:, chosen].T.tocsr()
        by_label = np.column_stack([fake, ~fake]).astype(float)
        columns = [
            self._weights(stories, chosen),
            np.log1p(early[:, chosen].T @ by_label),
            np.log1p(self._first[stories][:, chosen].T @ by_label),
            *_home_sites(shared, self._sites[stories], fake),
            normalize(shared @ self._story_places[stories]),
        ]
        return dict(
            zip((self.accounts[number] for number in chosen), encode(np.hstack(columns)), strict=True)
        )

    def _weights(self, stories: Bools, chosen: Ints) -> Floats:
        rows = sparse.vstack([design[stories] for design in self._designs], format="csr")
        weights = fit_margin(rows, np.tile(self._fake[stories], len(self._designs)), 0.5)
        return np.column_stack([weights[chosen], weights[chosen + self._early.shape[1]]])


def _home_sites(shared: Matrix, sites: Matrix, fake: Bools) -> Floats:
    """The sites that each account links to most, their shares of its stories, and its record on each."""
    cells, sizes = (shared @ sites).tocoo(), shared.getnnz(1)
    order = np.lexsort((cells.col, -cells.data, cells.row))
    order = order[cells.col[order] != site_code(None)]
    account = cells.row[order]
    rank = np.arange(len(order)) - np.searchsorted(account, account)
    top, place = order[rank < HOME_SITES], (account[rank < HOME_SITES], rank[rank < HOME_SITES])
    home = np.zeros((3, len(sizes), HOME_SITES))
    if len(top):
        row, site, stories = cells.row[top], cells.col[top], cells.data[top]
        fakes = np.asarray((shared[:, fake] @ sites[fake]).sorted_indices()[row, site]).ravel()
        home[:, place[0], place[1]] = site, stories / (sizes[row] + 1), log_ratio(fakes, stories - fakes)
    return home
