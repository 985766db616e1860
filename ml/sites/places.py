"""Where a link lives, in the terms that lists use: its hosts and paths."""

import re
from typing import NamedTuple

from ml.inputs.urls import is_platform, site_of, url_key
from ml.inputs.urls.hosts import parents
from ml.support.errors import InputError

MAX_PATH_DEPTH = 6

# Outlets that changed address, or opened mirrors, after the lists rated them.
FORMER_ADDRESS = {
    "rtde.me": "rt.com",
    "southfront.press": "southfront.org",
    "sputnikglobe.com": "sputniknews.com",
    "strategic-culture.su": "strategic-culture.org",
    "thepeoplesvoice.tv": "newspunch.com",
}


class Place(NamedTuple):
    site: str
    is_platform: bool
    paths: list[str]  # the keys that a list may rate it under, narrowest first
    hosts: list[str]


def rating_key(address: str) -> str:
    """host/path as lists are keyed. Raises InputError for what is no address."""
    host, slash, path = re.split(r"[?#]", url_key(address), maxsplit=1)[0].lower().partition("/")
    return re.sub(r":\d+$", "", host) + slash + path


def section_key(address: str) -> str:
    """The key of a site or a section that is being rated."""
    key = rating_key(address)
    # Without its query, youtube.com/watch?v=... would rate every video.
    if re.search(r"[?#]", url_key(address)) or key.count("/") > MAX_PATH_DEPTH:
        raise InputError(
            "Name a site or a section, such as example.com/opinion. To judge one page, label it."
        )
    return key


def place_of(url: str) -> Place:
    host, *steps = rating_key(url).split("/", MAX_PATH_DEPTH + 1)
    site, above = site_of(url), parents(host)
    hosts = above[: above.index(site) + 1] if site in above else [host]
    paths = ["/".join([host, *steps[:depth]]) for depth in range(min(len(steps), MAX_PATH_DEPTH), 0, -1)]
    return Place(site, is_platform(site), paths, hosts)
