"""Addresses that are made to be mistaken for a well-rated outlet's."""

import re
from collections.abc import Iterable
from contextlib import suppress

from anyascii import anyascii

from ml.inputs.urls import host_of, site_of
from ml.sites.page_facts import Imitation
from ml.sites.ratings import Ratings

# Endings that cloned news sites use and that newsrooms hardly do. A country's own is never suspect.
_CHEAP_ENDINGS = frozenset(
    """ltd pics cfd fun top xyz icu cam sbs click buzz cyou monster quest rest vip work asia beauty llc agency
    pw pm ws cc tk ml ga cf gq""".split()  # noqa: SIM905
)
_FALSE_COMS = frozenset({"com.co", "com.de", "co.com"})  # they read as ".com"
_SHORTEST_NAME = 5  # a shorter one is shared by chance
_WHOLE_SITE = re.compile(r"[^./]+(?:\.(?:com?|org|net))?\.[a-z]+")
_LOOKS_LIKE = str.maketrans("аеорсухіѕјԁοανı01i", "aeopcyxlsjdoavloll")
_RELAYS = re.compile(
    r"proxy|\.(?:edu|gov|ac)(?:\.\w\w)?$|oclc\.org$|cdn|akamai|edgekey|edgesuite|cloudfront|cache"
)


class Lookalikes:
    def __init__(self, outlets: Iterable[str]) -> None:
        """`outlets` are well-rated sites. Of two with one name, the earlier is named."""
        self._outlets = dict.fromkeys(outlets)
        self._by_name: dict[str, str] = {}
        self._by_look: dict[str, str] = {}
        for outlet in self._outlets:
            name = outlet.partition(".")[0]
            self._by_name.setdefault(name.replace("-", ""), outlet)
            self._by_look.setdefault(_look(outlet), outlet)

    def imitation(self, url: str) -> Imitation | None:
        host, site = host_of(url), site_of(url)
        if site in self._outlets or _RELAYS.search(host):
            return None
        name, _, ending = site.partition(".")
        if outlet := self._borrowed(host, site) or self._misspelt(name, ending):
            return Imitation(host, outlet, disguised=True)
        outlet = self._by_name.get(name.replace("-", ""))
        if outlet and ending in _CHEAP_ENDINGS | _FALSE_COMS and len(name) >= _SHORTEST_NAME:
            return Imitation(host, outlet, disguised=ending in _FALSE_COMS)
        return None

    def _borrowed(self, host: str, site: str) -> str | None:
        """A whole address in front of another, as in "outlet.com.example.net" or "outlet.com-24.net"."""
        for found in re.finditer(r"([^.]+)[.-](com|org|co[.-]uk)(?=[.-])", host):
            outlet = f"{found[1]}.{found[2].replace('-', '.')}"
            in_a_country = found[0] == site.rpartition(".")[0] and "-" not in found[0][len(found[1]) :]
            if outlet in self._outlets and not in_a_country:
                return outlet
        return None

    def _misspelt(self, name: str, ending: str) -> str | None:
        if name.startswith("xn--"):
            with suppress(UnicodeError):
                name = name[4:].encode().decode("punycode")
        if name.replace("-", "") in self._by_name or (name.isascii() and len(name) < _SHORTEST_NAME):
            return None
        return self._by_look.get(_look(f"{name}.{ending}"))


def _look(name: str) -> str:
    """The same for names that read alike at a glance."""
    plain = anyascii(name.translate(_LOOKS_LIKE)).lower().translate(_LOOKS_LIKE)
    return plain.replace("rn", "m").replace("vv", "w").replace("-", "")


def well_rated(ratings: Ratings) -> list[str]:
    """The whole sites that no list doubts; a .com comes first, as the best known of its name."""
    scores: dict[str, float] = {}
    doubted = {site for site, override in ratings.overrides.items() if override.grade != "high"}
    for rated in ratings.lists:
        for site, (grade, score) in rated.entries.items():
            if grade != "high":
                doubted.add(site)
            elif _WHOLE_SITE.fullmatch(site):
                scores[site] = score or 0
    return sorted(scores.keys() - doubted, key=lambda site: (not site.endswith(".com"), -scores[site], site))
