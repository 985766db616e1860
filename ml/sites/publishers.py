"""The lists of site ratings that Factlight reads, and who is to be credited for each."""

from typing import NamedTuple


class Publisher(NamedTuple):
    title: str
    credit: str
    date: str | None = None  # of a list that is no longer revised


PUBLISHERS = {
    "lin": Publisher("Lin et al.", "Lin et al. 2023, domain quality ratings", "2023"),
    "cred1": Publisher("CRED-1", "Alexander Loth, CC BY 4.0"),
    "iffy": Publisher("Iffy Index", "Barrett Golding, iffy.news"),
}
