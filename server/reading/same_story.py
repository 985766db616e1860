"""Whether a ruling on a link also holds for the page that the link now leads to."""

import re
from urllib.parse import unquote

from ml.inputs.urls import url_key
from server.reading.page import Page
from server.reading.redirects import is_shortened

_WORD_OR_ID = re.compile(r"[^\W\d_]{3,}|\d{5,}")


def is_same_story(link: str, page: Page) -> bool:
    """A site that takes a story down often redirects its link to another, which must not get the label.

    So the burden of proof is on the redirect: the page's address or headline repeats what the link named.
    """
    final = url_key(page.url or link)
    if url_key(link) == final or is_shortened(link):
        return True
    last_step = re.sub(
        r"\.[a-z]{3,4}(?=$|\?)", "", unquote(url_key(link).partition("/")[2]).rpartition("/")[2]
    )
    if last_step and unquote(final).endswith(f"/{last_step}"):
        return True
    named = set(_WORD_OR_ID.findall(last_step.lower()))
    repeated = named & set(_WORD_OR_ID.findall(f"{unquote(final)} {page.title}".lower()))
    if ids := {word for word in named if word.isdecimal()}:
        return ids <= repeated or len(repeated) >= max(3, len(named) - len(ids))
    return 3 * len(repeated) > 2 * len(named)
