"""Hosts: their other names, and who is responsible for what is published on them."""

import re
from functools import lru_cache

from tldextract import TLDExtract

_split = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


def _domains(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Anyone can publish here, or the address only points somewhere else.
PLATFORMS = _domains("""
    academia.edu brighteon.com liveleak.com researchgate.net
    4chan.org 9gag.com bitchute.com bsky.app change.org dailymotion.com discord.com dropbox.com dzen.ru
    facebook.com fb.com fb.watch flipboard.com gab.com gettr.com github.com gofundme.com google.com imgur.com
    instagram.com linkedin.com mastodon.social minds.com newsbreak.com odysee.com ok.ru parler.com patreon.com
    pinterest.com quora.com reddit.com rumble.com scribd.com slideshare.net snapchat.com soundcloud.com
    spotify.com steemit.com t.me telegra.ph telegram.org threads.com tiktok.com toutiao.com
    truthsocial.com twitch.tv vimeo.com vk.com weibo.com whatsapp.com x.com youtube.com
    apple.news archive.org archive.today bit.ly buff.ly dlvr.it ghostarchive.org goo.gl
    ift.tt lnkd.in ow.ly perma.cc share.google t.co tinyurl.com translate.goog trib.al
""")
# Each subdomain has its own author or newsroom. The public suffix list knows many more.
SHARED_HOSTS = _domains("""
    altervista.org beehiiv.com blogspot.com ghost.io go.com livejournal.com medium.com myblog.it over-blog.com
    squarespace.com substack.com tumblr.com typepad.com weebly.com wixsite.com wordpress.com wp.com
""")
_OTHER_NAMES = {
    other: host
    for host, others in {
        "x.com": "twitter.com fxtwitter.com vxtwitter.com fixupx.com fixvx.com xcancel.com nitter.net",
        "facebook.com": "fb.com web.facebook.com mbasic.facebook.com touch.facebook.com",
        "reddit.com": "old.reddit.com new.reddit.com np.reddit.com",
        "threads.com": "threads.net",
        "t.me": "telegram.me",
        "youtube.com": "youtube-nocookie.com",
        "archive.today": "archive.ph archive.is archive.li archive.vn archive.md archive.fo",
        "cnn.com": "edition.cnn.com us.cnn.com",
    }.items()
    for other in others.split()
}
_MIRROR = re.compile(r"(?:www\d?|m|mobile|amp)\.(.+\..+)")
_MOBILE_WIKI = re.compile(r"\.m(?=\.wiki[a-z]+\.org$)")
# Blogger once served each blog under its reader's country.
_BLOGGER_ABROAD = re.compile(r"(?<=\.blogspot\.)(?:com?\.)?[a-z]{2}$")


@lru_cache(maxsize=8192)
def usual_name(host: str) -> str:
    """The host without its mobile or AMP prefix, unless that is the site's own name, as in amp.co.uk."""
    host = _MOBILE_WIKI.sub("", _BLOGGER_ABROAD.sub("com", host))
    while (mirror := _MIRROR.fullmatch(host)) and (host.startswith("www.") or site_of_host(host) != host):
        host = mirror[1]
    return _OTHER_NAMES.get(host, host)


def parents(host: str) -> list[str]:
    """The host, and then each domain above it."""
    labels = host.split(".")
    return [".".join(labels[start:]) for start in range(len(labels))]


@lru_cache(maxsize=8192)
def site_of_host(host: str) -> str:
    named = (name for name in parents(host) if name in PLATFORMS or name.partition(".")[2] in SHARED_HOSTS)
    return next(named, None) or _split(host).top_domain_under_public_suffix or host
