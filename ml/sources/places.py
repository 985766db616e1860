"""Where a link lives, in the terms that lists use: hosts and paths, platforms and shared hosts."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs

from ml.errors import InputError
from ml.urls import site_of, url_key

MAX_PATH_DEPTH = 6


def _domains(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Anyone can publish here, or the address only points somewhere else.
PLATFORMS = _domains("""
    academia.edu brighteon.com liveleak.com researchgate.net
    4chan.org 9gag.com bitchute.com bsky.app change.org dailymotion.com discord.com dropbox.com dzen.ru
    facebook.com fb.com fb.watch flipboard.com gab.com gettr.com github.com gofundme.com google.com imgur.com
    instagram.com linkedin.com mastodon.social minds.com newsbreak.com odysee.com ok.ru parler.com patreon.com
    pinterest.com quora.com reddit.com rumble.com scribd.com slideshare.net snapchat.com soundcloud.com
    spotify.com steemit.com t.me telegra.ph telegram.org threads.com threads.net tiktok.com toutiao.com
    truthsocial.com twitch.tv vimeo.com vk.com weibo.com whatsapp.com x.com youtube.com
    apple.news archive.is archive.org archive.ph archive.today archive.vn bit.ly buff.ly dlvr.it goo.gl
    ift.tt ow.ly perma.cc t.co tinyurl.com translate.goog trib.al
""")
# Each subdomain has its own author. The public suffix list knows many more.
SHARED_HOSTS = _domains("""
    altervista.org beehiiv.com blogspot.com ghost.io livejournal.com medium.com myblog.it over-blog.com
    squarespace.com substack.com tumblr.com typepad.com weebly.com wixsite.com wordpress.com wp.com
""")
# Outlets that changed address, or opened mirrors, after the lists rated them.
FORMER_ADDRESS = {
    "rtde.me": "rt.com",
    "southfront.press": "southfront.org",
    "sputnikglobe.com": "sputniknews.com",
    "strategic-culture.su": "strategic-culture.org",
    "thepeoplesvoice.tv": "newspunch.com",
}
# Blogger once served each blog under its reader's country, and the lists name many that way.
_BLOGGER_ABROAD = re.compile(r"(?<=\.blogspot\.)(?:com?\.)?[a-z]{2}$")
_FRONT_PAGE = re.compile(
    r"""
    [^/]+ (/[a-z]{2}(-[a-z]{2})?)? (/(home|index|default)(\.\w+)? | /news | /search)?
    | [^/]+ / (@|(author|category|channel|profile|tag|topic|user)/) [^/]+
    | (x\.com|instagram\.com|t\.me(/s)?|rumble\.com(/c)?) / (?![^/]*\.html$) [^/]+
    | x\.com/hashtag/[^/]+ | reddit\.com/[ru]/[^/]+
    | facebook\.com / ((groups|pg|people/[^/]+|pages/[^/]+)/)? (?!\d+$)[^/]+ (/(posts|photos|videos))?
    | facebook\.com / (groups|people/[^/]+|pages/[^/]+) / \d+
    | youtube\.com / ((c|channel|user)/)? [^/]+ (/(featured|videos|shorts|streams))?
    """,
    re.VERBOSE,
)
# Any other parameter may pick one story, as in "/?p=123" or "/photo.php?fbid=1".
_SAME_PAGE = frozenset(("hl", "igsh", "lang", "locale", "mibextid", "q", "ref", "s", "si", "src", "t"))


class Place(NamedTuple):
    site: str
    is_platform: bool
    paths: list[str]  # the keys that a list may rate it under, narrowest first
    hosts: list[str]


def rating_key(address: str) -> str:
    """host/path as lists are keyed. Raises InputError for what is no address."""
    host, slash, path = re.split(r"[?#]", url_key(address), maxsplit=1)[0].lower().partition("/")
    return _BLOGGER_ABROAD.sub("com", re.sub(r":\d+$", "", host)) + slash + path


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
    labels = host.split(".")
    parents = [".".join(labels[start:]) for start in range(len(labels))]
    platform = host if host in SHARED_HOSTS else next((p for p in parents if p in PLATFORMS), None)
    blog = next((p for p in parents if p.partition(".")[2] in SHARED_HOSTS), None)
    site = platform or blog or site_of(url)
    hosts = parents[: parents.index(site) + 1] if site in parents else [host]
    paths = ["/".join([host, *steps[:depth]]) for depth in range(min(len(steps), MAX_PATH_DEPTH), 0, -1)]
    return Place(site, platform is not None, paths, hosts)


def is_front_page(url: str) -> bool:
    """A home, profile or listing page: what it shows changes by the hour."""
    key, page = url_key(url), rating_key(url)
    if page == "facebook.com/profile.php":
        return True
    picks_a_story = "#" in key or parse_qs(key.partition("?")[2]).keys() - _SAME_PAGE
    return not picks_a_story and _FRONT_PAGE.fullmatch(page) is not None
