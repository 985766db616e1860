"""A video's or a post's page has no article. Its title and description are checked as a claim."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from ml.inputs.unspaced_scripts import word_count
from ml.inputs.urls import is_platform, site_of, valid_url
from ml.schema import reasons
from server.reading.page import Page

VIDEO_NOTE = "Only the video's title and description were checked. The video itself was not watched."
POST_NOTE = "Only the post's words were checked. Any picture or video in it was not looked at."

_POST_PATH = re.compile(r"/(?:status|posts?|p|reels?|videos?|shorts|comments)/.|^/@?\w+/\d+/?$")
_MASTODON_POST = re.compile(r"/@[\w.@-]+/\d{12,}/?")
_ID = re.compile(r"(?=[\w-]*[\dA-Z])[\w-]{6,}")
_FEWEST_WORDS = 3


def described(
    url: str | None, title: str, meta: Mapping[str, str], reason: reasons.Reason | None
) -> Page | None:
    """None for any other page, and for a news site's video that comes with an article."""
    claimed = valid_url(meta.get("og:url"))
    address = valid_url(url) or claimed
    on_platform = bool(address and is_platform(site_of(address)))
    path = urlsplit(address or "").path
    is_video = meta.get("og:type", "").lower().startswith("video") or meta.get("twitter:card") == "player"
    is_post = bool((on_platform and _POST_PATH.search(path)) or _MASTODON_POST.fullmatch(path))
    has_article = reason in (None, reasons.OTHER_LANGUAGE)
    if reason in (reasons.BOT_WALL, reasons.CONSENT) or (url and claimed and _is_stale(url, claimed)):
        return None
    about = meta.get("og:description") or meta.get("twitter:description") or meta.get("description", "")
    if is_video and (not has_article or on_platform):
        return video_page(url, title, about)
    # A post's title is its author's name, and a blog on a platform has "posts" too.
    return post_page(url, about) if is_post and not has_article else None


def _is_stale(url: str, claimed: str) -> bool:
    """A site that moves between videos by script keeps the first one's tags."""
    ids = _ID.findall("?".join(urlsplit(claimed)[2:4]))
    return bool(ids) and site_of(url) == site_of(claimed) and not any(found in url for found in ids)


def video_page(url: str | None, title: str, about: str = "") -> Page | None:
    title, about = title.strip(), about.strip()
    text = about if title in about else f"{title}\n{about}".strip()
    return Page(url, title, text, origin="video_link", notes=(VIDEO_NOTE,)) if text else None


def post_page(url: str | None, text: str) -> Page | None:
    enough = word_count(text) >= _FEWEST_WORDS
    return Page(url, text=text.strip(), origin="video_link", notes=(POST_NOTE,)) if enough else None
