"""One account as numbers: its live tally, and what training learned about it.

The learned values live in the database, one short row an account, so that an account can be erased.
"""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from ml.credibility import Tally
from ml.evidence import Evidence
from ml.retrained.arrays import Floats, log_ratio

RANK = 20
HOME_SITES = 6

# A learned row: weights for being in the window and for opening it; false and real stories shared early,
# then first; the sites it links to most, their shares and its record on each; its place among like accounts.
_WEIGHTS, _COUNTS, _SITES, _SITE_SHARES, _SITE_LEANS, _PLACE = np.split(
    np.arange(6 + 3 * HOME_SITES + RANK), np.cumsum([2, 4, HOME_SITES, HOME_SITES, HOME_SITES])
)
_BLANK = bytes(2 * (_PLACE[-1] + 1))
_NO_RECORD = Tally()

KNOWN, LEAN, SIZE, WEIGHT, SITE_SHARE, SITE_LEAN, EARLY_LEAN, EARLY_SHARE = range(8)
SCALARS = 12
COLUMNS = SCALARS + RANK


def site_code(site: str | None) -> int:
    """Small enough for a half-precision float to hold exactly; zero means no site."""
    return crc32(site.encode()) % 2047 + 1 if site else 0


def encode(rows: Floats) -> list[bytes]:
    return [row.tobytes() for row in rows.astype("<f2")]


def account_columns(sharers: Sequence[tuple[Evidence, str]]) -> Floats:
    """One row for each (article, account). An account with no record is all zeros."""
    records = [evidence.tallies.get(account, _NO_RECORD)[:2] for evidence, account in sharers]
    real, fake = np.array(records, dtype=np.float32).reshape(-1, 2).T
    rows = (evidence.learned.get(account, _BLANK) for evidence, account in sharers)
    packed = b"".join(row if len(row) == len(_BLANK) else _BLANK for row in rows)
    known = real + fake > 0
    # When an account's labels are undone, what was learned from them goes too.
    learned = np.frombuffer(packed, "<f2").reshape(-1, len(_BLANK) // 2).astype(np.float32) * known[:, None]
    sites = np.array([site_code(e.source.site if e.source else None) for e, _ in sharers])
    weight, first_weight = learned[:, _WEIGHTS].T
    early_fake, early_real, first_fake, first_real = np.expm1(learned[:, _COUNTS].T)
    size = real + fake + 1
    at_home = learned[:, _SITES] == sites[:, None]
    scalars = [
        known,
        log_ratio(fake, real),
        np.log(size),
        weight,
        (at_home * learned[:, _SITE_SHARES]).sum(1),
        (at_home * learned[:, _SITE_LEANS]).sum(1),
        log_ratio(early_fake, early_real),
        np.minimum((early_fake + early_real) / size, 1),
        np.minimum((first_fake + first_real) / size, 1),
        log_ratio(first_fake, first_real),
        first_weight,
        learned[:, _SITE_SHARES[0]],
    ]
    return np.column_stack([*scalars, learned[:, _PLACE]]).astype(np.float32)
