"""The link that a platform is asked about, and the ways in which people will have spelled it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from ml.inputs.urls import is_front_page, plain_url, unwrap, url_key
from ml.support.errors import InputError

# A publisher's name for its own share button, such as smid=tw-share. Any other tag may name the reader.
_BUTTON = re.compile(r"(?:smid|smtyp|ocid|cmp|at_(?:medium|campaign|format))=[a-z_-]{1,30}", re.IGNORECASE)


class StoryLink(NamedTuple):
    url: str  # as the site spells it: without a wrapper, a login, share tags or a place on the page
    as_shared: str | None = None  # with the tags of the share button that made it

    def spellings(self) -> list[str]:
        """For searches that match a link exactly. The likeliest come first."""
        parts = urlsplit(self.url)
        hosts = (parts.netloc, parts.netloc[4:] if parts.netloc.startswith("www.") else f"www.{parts.netloc}")
        paths = (parts.path, parts.path[:-1] if parts.path.endswith("/") else f"{parts.path}/")
        forms = [parts._replace(scheme="https", netloc=host, path=path) for host in hosts for path in paths]
        links = [
            self.url,
            self.as_shared,
            *(form.geturl() for form in (*forms, parts._replace(scheme="http"))),
        ]
        return [link for link in dict.fromkeys(links) if link and url_key(link) == url_key(self.url)]


def story_link(url: str) -> StoryLink:
    if is_front_page(url):
        raise InputError("That is a site's home page, a profile or a list. Give the link of one story.")
    parts = urlsplit(plain_url(url))
    parts = parts._replace(netloc=parts.netloc.rpartition("@")[2])
    query = urlsplit(unwrap(url)).query
    tags = set(parse_qsl(query, keep_blank_values=True)) - set(parse_qsl(parts.query, keep_blank_values=True))
    only_buttons = tags and all(_BUTTON.fullmatch(f"{name}={value}") for name, value in tags)
    return StoryLink(parts.geturl(), parts._replace(query=query).geturl() if only_buttons else None)
