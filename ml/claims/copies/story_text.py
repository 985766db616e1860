"""The words of a story that a copy would carry."""

import re
from typing import NamedTuple

from ml.inputs.sentences import split_sentences

_READ_CHARS = 20_000
_SHORT_TEXT_CHARS = 600
_LINK = re.compile(r"https?://\S+")
_BOILERPLATE_CUES = """
    subscri, newsletter, sign up, cookie, copyright, ©, rights reserved, privacy, terms of, follow us,
    click here, views expressed, opinions expressed, disclaimer, affiliate, advertis, donate, donation,
    our readers, our journalis, our site, this site, this website, republish, informational purposes,
    medical advice, contact us, comment policy, comments policy, comment section, comments section
"""
_BOILERPLATE = [cue.strip() for cue in _BOILERPLATE_CUES.split(",")]


class StoryText(NamedTuple):
    title: str
    text: str

    @property
    def body(self) -> str:
        """A labelled post may have come as a title alone."""
        return _LINK.sub("", (self.text or self.title)[:_READ_CHARS])

    @property
    def headline(self) -> str:
        return self.title if self.text else ""

    def sentences(self) -> list[str]:
        """Of the body, without a site's boilerplate."""
        body = self.body
        sentences = split_sentences(body)
        if len(body) <= _SHORT_TEXT_CHARS:
            return sentences  # a scam's whole message may be "click here to subscribe"
        return [one for one in sentences if not any(map(one.lower().__contains__, _BOILERPLATE))]
