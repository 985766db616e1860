"""Where a link or a reply points next."""

import re
from urllib.parse import urljoin

from ml.inputs.normalise import unescaped
from ml.inputs.urls import host_of, url_key, valid_url
from ml.schema.reasons import BOT_WALL, CONSENT, PAYWALL, Reason

SHORTENERS = frozenset(
    """t.co bit.ly bitly.com j.mp tinyurl.com ow.ly buff.ly dlvr.it ift.tt goo.gl is.gd v.gd t.ly rb.gy
    cutt.ly shorturl.at tiny.cc rebrand.ly lnkd.in fb.me wp.me trib.al flip.it zurl.co shar.es apple.news
    share.google search.app nyti.ms wapo.st bbc.in reut.rs cnn.it apne.ws n.pr politi.co on.wsj.com bloom.bg
    on.ft.com econ.st gu.com fxn.ws abcn.ws cbsn.ws nbcnews.to lat.ms huff.to mol.im aje.io""".split()  # noqa: SIM905
)
_GATES = {
    reason: re.compile(rf"^(?:{names})\.[^/.]+\.|/(?:{names})(?:[/.]|$)", re.IGNORECASE)
    for reason, names in (
        (CONSENT, "consent|guce|myprivacy|gdpr|cookiewall"),
        (PAYWALL, "log-?in|sign-?in|auth|accounts?|sso|subscribe|paywall"),
        (BOT_WALL, "captcha|challenge|are-you-human|blocked"),
    )
}
LONGEST_FORWARDING_PAGE = 4_000
_REFRESH_TAG = re.compile(rb"<meta\s[^<>]*http-equiv\s*=\s*[\"']?refresh[^<>]*", re.IGNORECASE)
_REFRESH_TARGET = re.compile(rb"content\s*=\s*[\"']?\s*[0-5]\s*[;,]\s*url\s*=\s*'?([^\"'\s]+)", re.IGNORECASE)


def is_shortened(url: str) -> bool:
    return valid_url(url) is not None and host_of(url) in SHORTENERS


def gate_at(url: str) -> Reason | None:
    """The kind of wall that an address names, such as a site's sign-in page."""
    address = url_key(url).partition("?")[0]
    return next((reason for reason, gate in _GATES.items() if gate.search(address)), None)


def refresh_target(url: str, body: bytes) -> str | None:
    """Where an otherwise empty page forwards to; some shorteners answer browsers this way."""
    tag = _REFRESH_TAG.search(body) if len(body) <= LONGEST_FORWARDING_PAGE else None
    target = _REFRESH_TARGET.search(tag[0]) if tag else None
    found = urljoin(url, unescaped(target[1].decode(errors="replace"))) if target else url
    return found if found != url else None
