"""Asking a platform for a video's title or a post's words, when its page shows them only to a browser."""

import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from lxml import etree, html
from pydantic import BaseModel, ValidationError

from ml.inputs.urls import url_key
from ml.support.errors import InputError
from server.reading.fetch import FetchOptions, fetch
from server.reading.page import Page
from server.reading.posts import post_page, video_page

# By the link's key. Each endpoint belongs to the link's own site, so nobody else learns of the link.
ENDPOINTS = {
    r"youtube\.com/(?:watch|shorts/|live/)|youtu\.be/.": "https://www.youtube.com/oembed",
    r"tiktok\.com/@[^/]*/(?:video|photo)/": "https://www.tiktok.com/oembed",
    r"vimeo\.com/\d": "https://vimeo.com/api/oembed.json",
    r"(?:x|twitter)\.com/.+/status/\d": "https://publish.x.com/oembed",
}


class _Embed(BaseModel):
    type: str = ""
    title: str | None = None
    description: str | None = None
    html: str | None = None


def endpoint_for(url: str) -> str | None:
    key = url_key(url)
    return next((endpoint for links, endpoint in ENDPOINTS.items() if re.match(links, key)), None)


def ask_platform(url: str, options: FetchOptions) -> Page | None:
    """None if the link is of no such platform, or the platform does not tell."""
    with suppress(InputError, ValidationError, etree.LxmlError):
        if endpoint := endpoint_for(url):
            asking = replace(options, wanted=lambda content_type: "json" in content_type)
            reply = fetch(f"{endpoint}?{urlencode({'url': url, 'format': 'json'})}", asking)
            if reply.status == 200:
                return _as_page(url, _Embed.model_validate_json(reply.body))
    return None


def _as_page(url: str, embed: _Embed) -> Page | None:
    if embed.title:
        return video_page(url, embed.title, embed.description or "")
    quoted = html.fromstring(re.sub(r"<br\s*/?>", "\n", embed.html or "")).iterfind(".//p")
    return post_page(url, "\n".join(paragraph.text_content() for paragraph in quoted))
