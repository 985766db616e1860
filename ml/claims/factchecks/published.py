"""One published fact-check, whichever format it came in."""

import re
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import unquote

from ml.claims.factchecks.ratings import Meaning, meaning_of
from ml.inputs.normalise import clean_text
from ml.schema.values import Ruling

UNIQUE_ID = "urn:uuid:"  # such an id names one check everywhere, whatever else is corrected

_SAYS = re.compile(r"^Sa(?:ys?|id),? (?:that )?")


class Published(NamedTuple):
    claim: str
    id: str | None = None
    title: str | None = None
    subtitle: str | None = None
    rating: str | None = None
    publisher: str | None = None
    url: str | None = None
    date: str | None = None  # see `dates.possible_days`
    appearances: tuple[str, ...] | None = None  # None where the format has no place for them
    language: str | None = None  # as its markup declares it
    explanation: str | None = None  # why it was so rated: shown, and not searched
    mapped: Meaning | None = None  # what an admin says that its rating means

    @property
    def ruling(self) -> Ruling | None:
        meaning = self.mapped or meaning_of(self.rating)
        return None if meaning == "none" else meaning

    @property
    def key(self) -> str:
        """The same for every edition of a check. Two files may each number theirs from 1."""
        if self.id and self.id.startswith(UNIQUE_ID):
            return digest(self.id)
        return digest(f"{self.id or self.claim}\n{self.url or (self.publisher, self.claim)}")

    @property
    def statement(self) -> str:
        """The claim without PolitiFact's lead-ins: "Says", and a speaker whom the address names too."""
        steps = [re.sub(r"\W", "", step) for step in (self.url or "").split("/")[3:-1]]
        cuts = (dash.end() for dash in re.finditer("[-:]", self.claim[:80]))
        cut = next((at for at in cuts if _names_speaker(self.claim[:at], steps)), 0)
        return _SAYS.sub("", self.claim[cut:].strip()) or self.claim

    @property
    def gist(self) -> str:
        """The text whose meaning is compared with a query's."""
        return f"{self.title} {self.statement}" if self.title and self.title != self.claim else self.statement

    @property
    def searchable(self) -> str:
        """The text whose words are indexed. The last step of an address is often a summary in keywords."""
        slug = unquote(re.split(r"[?#]", self.url or "")[0].rstrip("/").rpartition("/")[2])
        keywords = slug.partition(".")[0] if "-" in slug else ""
        return clean_text(" ".join(filter(None, (self.claim, self.title, self.subtitle, keywords))))


def _names_speaker(opening: str, steps: list[str]) -> bool:
    return re.sub(r"\W", "", opening.lower()) in [*filter(None, steps), "bloggers"]


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()
