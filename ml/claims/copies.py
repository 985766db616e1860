"""Telling a copy of a story from a report that quotes it, or a page that shares only its boilerplate.

Texts are compared by their runs of 24 letters. Those with the smallest hashes are a text's marks (MinHash):
a copy keeps some of them however it is trimmed, so an ordinary database index finds the original.
"""

import re
from string import punctuation, whitespace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.claims import details, stance
from ml.claims.background import usual_shares
from ml.claims.words import plain, sentences, terms
from ml.inputs.normalise import as_shown

KEPT_MARKS, SOUGHT_MARKS = 16, 32  # more are sought, since a copy's new lines bring marks of their own
FEWEST_SHARED = 2  # marks; one is usually a stock phrase
READ_CHARS = 20_000
_RUN = 24
_SHORTEST = 36  # letters; two people may well write anything shorter
_LONGEST_POST = 300  # letters
# The least shares that a copy has in common with its original.
_OF_EACH, _OF_BOTH, _OF_POST = 0.45, 0.59, 0.65
_OF_HEADLINE, _OF_REST, _ALL_BUT = 0.3, 0.08, 0.93
_TOPIC_CHARS = 2_000
_COMMON = 0.01  # a word that this share of all claims has names no topic

_SILENT = (punctuation + whitespace).encode()
_TYPOGRAPHY = re.compile(
    rb"\xe2[\x80\x81].|\xc2.|\xef\xbb\xbf", re.DOTALL
)  # curly quotes, dashes, odd spaces
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_LINK = re.compile(r"https?://\S+")
_QUOTATION = re.compile(r'“[^”]*”|"[^"]*"|(?m:^>.*)')
_PIECE = re.compile(r"[^.!?\n]+[.!?]*")  # rougher than a sentence, and far quicker to find
_BOILERPLATE_CUES = """
    subscri, newsletter, sign up, cookie, copyright, ©, rights reserved, privacy, terms of, follow us,
    click here, views expressed, opinions expressed, disclaimer, affiliate, advertis, donate, donation,
    our readers, our journalis, our site, this site, this website, republish, informational purposes,
    medical advice, contact us, comment policy, comments policy, comment section, comments section
"""
_BOILERPLATE = [cue.strip() for cue in _BOILERPLATE_CUES.split(",")]


class Wording(NamedTuple):
    title: str
    text: str

    @property
    def body(self) -> str:
        """A labelled post may have come as a title alone."""
        return _LINK.sub("", as_shown((self.text or self.title)[:READ_CHARS]))


def marks(text: str, count: int) -> list[int]:
    """Each fits a database's signed 64-bit integer."""
    letters = _letters(text)
    if len(letters) < _SHORTEST:
        return []
    runs = _runs(letters)
    lowest = np.partition(runs, count)[:count] if len(runs) > count else runs
    return sorted(set((lowest >> 1).tolist()))


def likeness(copy: Wording, original: Wording) -> float:
    """From 0, for what is no copy, to 1."""
    body, source = _without_boilerplate(copy.body), _without_boilerplate(original.body)
    ours, theirs = _letters(body), _letters(source)
    if min(len(ours), len(theirs)) < _SHORTEST:
        return 0.0
    taken, kept = _covered(ours, theirs), _covered(theirs, ours)
    alike = float(kept.mean() + taken.mean()) / 2
    if len(theirs) <= _LONGEST_POST:
        is_copy = kept.mean() >= _OF_POST and taken.mean() >= 1 / 3 and _says_the_same(copy, body, source)
    else:
        is_copy = (
            min(kept.mean(), taken.mean()) >= _OF_EACH
            and alike >= _OF_BOTH
            and (kept.mean() >= _ALL_BUT or _shares_the_story(original.title, source, ours))
        )
    return alike if is_copy and not _quotes(copy, original, body, theirs) else 0.0


def is_changed(copy: Wording, original: Wording) -> bool:
    """One word added or cut may turn a true story false, and so may a new headline."""
    ours, versions = as_shown(" ".join(copy)), (as_shown(" ".join(original)), original.body)
    return not any(_letters(ours) == _letters(theirs) and plain(ours) == plain(theirs) for theirs in versions)


def _letters(text: str) -> bytes:
    return _TYPOGRAPHY.sub(b"", text.lower().encode(errors="ignore").translate(None, _SILENT))


def _runs(letters: bytes) -> NDArray[np.uint64]:
    eights = np.ndarray((len(letters) - 7,), "<u8", letters, strides=(1,))
    hashes = np.zeros(len(letters) - _RUN + 1, np.uint64)
    for step, mixer in enumerate(_MIXERS):
        hashes ^= eights[8 * step : 8 * step + len(hashes)]
        hashes *= mixer
        hashes ^= hashes >> 32
    return hashes


def _covered(letters: bytes, by: bytes) -> NDArray[np.bool_]:
    """For each letter, whether it stands in a run that the other text has too."""
    if min(len(letters), len(by)) < _RUN:
        return np.zeros(len(letters) or 1, bool)
    runs, others = _runs(letters), np.sort(_runs(by))
    order, shared = runs.argsort(), np.empty(len(runs), bool)  # a search is far quicker in order
    shared[order] = others[others.searchsorted(runs[order]) % len(others)] == runs[order]
    so_far = np.cumsum(np.pad(shared, (_RUN, _RUN - 1)))
    return so_far[_RUN:] > so_far[:-_RUN]


def _without_boilerplate(text: str) -> str:
    if len(text) <= 2 * _LONGEST_POST:
        return text  # a scam's whole message may be "click here to subscribe"
    lowered = text.lower()
    if not (cues := [cue for cue in _BOILERPLATE if cue in lowered]):
        return text
    return "\n".join(
        piece for piece in _PIECE.findall(text) if not any(map(piece.lower().__contains__, cues))
    )


def _shares_the_story(title: str, source: str, ours: bytes) -> bool:
    """What the two share is on the subject of the original's headline or of its rest, as no footer is."""
    pieces = [(piece.group(), _is_from(_letters(piece.group()), ours)) for piece in _PIECE.finditer(source)]
    shared = set(terms(" ".join(piece for piece, is_kept in pieces if is_kept)[:_TOPIC_CHARS]))
    rest = " ".join(piece for piece, is_kept in pieces if not is_kept)[:_TOPIC_CHARS]
    for part, enough in ((title, _OF_HEADLINE), (rest, _OF_REST)):
        words = set(terms(part))
        topic = {word for word, share in zip(words, usual_shares(words), strict=True) if share < _COMMON}
        if topic and len(topic & shared) >= enough * len(topic):
            return True
    return not rest


def _says_the_same(copy: Wording, body: str, source: str) -> bool:
    """In a post, one word can deny the rest."""
    about = set(terms(source))
    lines = sentences(body)
    passage = [line for line in lines if 2 * len(about.intersection(terms(line))) >= len(set(terms(line)))]
    rest = [line for line in lines if line not in passage] + ([copy.title] if copy.text else [])
    return stance.asserts(passage, rest, source) and not details.differs(
        " ".join(passage), body, source, source
    )


def _quotes(copy: Wording, original: Wording, body: str, theirs: bytes) -> bool:
    """What it adds disputes the story, or it sets most of the story in quotation marks."""
    whole = _letters(original.title) + theirs
    added = [line for line in _PIECE.findall(f"{copy.title}\n{body}") if not _is_from(_letters(line), whole)]
    if not added:
        return False
    if stance.calls_it_false(added):
        return True
    quoted, quoted_before = (_letters(" ".join(_QUOTATION.findall(t))) for t in (body, original.body))
    return bool(_covered(theirs, quoted).sum() - len(quoted_before) > len(theirs) / 2)


def _is_from(line: bytes, source: bytes) -> bool:
    return any(line[at : at + _RUN] in source for at in range(0, max(len(line) - _RUN, 0) + 1, _RUN))
