"""One published fact-check, whichever format it came in."""

import re
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import unquote


class Published(NamedTuple):
    claim: str
    id: str | None = None
    title: str | None = None
    subtitle: str | None = None
    rating: str | None = None
    publisher: str | None = None
    url: str | None = None
    date: str | None = None
    appearances: tuple[str, ...] | None = None  # None where the format has no place for them

    @property
    def key(self) -> str:
        """The same for every edition of a check. Two files may each number theirs from 1."""
        return digest(f"{self.id or self.claim}\n{self.url or (self.publisher, self.claim)}")


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def gist(claim: str, title: str | None) -> str:
    """The text whose meaning is compared with a query's."""
    return f"{title} {claim}" if title and title != claim else claim


def searchable(claim: str, title: str | None, subtitle: str | None, url: str | None) -> str:
    """The text whose words are indexed. The last step of an address is often a summary in keywords."""
    slug = unquote(re.split(r"[?#]", url or "")[0].rstrip("/").rpartition("/")[2])
    return " ".join(filter(None, (claim, title, subtitle, slug.partition(".")[0] if "-" in slug else "")))
