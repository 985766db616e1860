"""The fact-checkers whose rulings may decide a verdict, known by their address: anyone can claim a name.

In recognised.csv, `vetted_by` is "ifcn" for the verified signatories of the International Fact-Checking
Network (github.com/IFCN/verified-signatories, January 2026) and their other addresses, and "newsroom" for the
desks of a few large newsrooms. With "none", a site's rulings decide nothing until the operator adds it,
but its pages are still known to quote false claims. `publishes` is "checks" where that is all it publishes.
"""

import csv
import re
from collections.abc import Collection
from pathlib import Path

from ml.inputs.urls import host_of, url_key, valid_url

_TABLE = Path(__file__).with_suffix(".csv").read_text(encoding="utf-8")
_SITES = {row["host"]: row for row in csv.DictReader(_TABLE.splitlines())}
_CHECKING_SECTION = re.compile(
    r"fact[-_]?(?:check|focus)|not-real-news|reality[-_]check|fakten(?:check|finder|fuchs)"
    r"|checknews|decodeurs|vrai-ou-fa|fake-off|verifica|confere|fato-ou-fake|webqoof|cek-?fakta",
    re.IGNORECASE,
)


def _listed(url: str, hosts: Collection[str]) -> str | None:
    labels = host_of(url).split(".")
    return next((host for at in range(len(labels)) if (host := ".".join(labels[at:])) in hosts), None)


def fact_checker_at(url: str | None, added: Collection[str] = ()) -> str | None:
    """The name of the recognised fact-checker at this address. An `added` host is its own name."""
    if not (url := valid_url(url)):
        return None
    host = _listed(url, _SITES)
    return _SITES[host]["name"] if host and _SITES[host]["vetted_by"] != "none" else _listed(url, added)


def is_fact_check(url: str | None) -> bool:
    """The link leads to a fact-checker's site, or to a newsroom's fact-checking section."""
    if not (url := valid_url(url)) or not (host := _listed(url, _SITES)):
        return False
    return _SITES[host]["publishes"] == "checks" or bool(_CHECKING_SECTION.search(url_key(url)))
