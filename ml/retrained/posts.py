"""The first posts as the `social` network reads them: one row of numbers a post.

No record is among them, and times enter only as differences, so a story's date never reaches the network.
"""

import re
from collections.abc import Sequence
from math import log1p

import numpy as np

from ml.accounts.engagements import Engagement, first_posts
from ml.retrained.grams import Floats
from ml.schema.inputs import DEFAULT_POSTS
from ml.verdict.evidence import Evidence

_POST_CHARS = 500
_CUES = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "asks": r"\?",
        "exclaims": r"!",
        "links": r"https?://",
        "tags": r"#\w",
        "counts": r"\d",
        "denies": r"\b(?:fake|false|hoax|debunk\w*|photoshop\w*|not (?:true|real)|untrue|lies?|misleading)\b",
        "doubts": r"\b(?:source|confirm\w*|unconfirmed|verif\w+|rumou?rs?|really|proof|evidence|true)\b",
        "reports": r"\b(?:breaking|report\w*|alleged\w*|claims?|sources|apparently|according|update)\b",
        "is_personal": r"\b(?:i|my|we|our|me)\b",
    }.items()
}
# A post may come without any of these, and then the group's columns are zero.
OPTIONAL = {
    "timing": ("is_timed", "since_previous", "since_first"),
    "text": ("length", "capitals", *_CUES),
    "profile": ("has_profile", "followers", "following", "posts", "verified", "has_location"),
}
COLUMNS = ("is_present", "place", "is_reply", "is_repeat", *(n for names in OPTIONAL.values() for n in names))


def _describe(post: Engagement, earlier: Sequence[Engagement]) -> dict[str, float]:
    row: dict[str, float] = {
        "is_present": 1,
        "place": len(earlier),
        "is_reply": post.kind == "reply",
        "is_repeat": any(other.account == post.account for other in earlier),
    }
    if earlier and post.created_at is not None:
        # Untimed posts come last. Whole seconds, so that rounding in a timestamp moves nothing.
        previous, first = (log1p(round(post.created_at - (earlier[at].created_at or 0))) for at in (-1, 0))
        row |= {"is_timed": 1, "since_previous": previous, "since_first": first}
    if text := post.text[:_POST_CHARS]:
        row |= {"length": log1p(len(text)), "capitals": sum(map(str.isupper, text)) / len(text)}
        row |= {name: bool(cue.search(text)) for name, cue in _CUES.items()}
    if post.profile:
        row |= {"has_profile": 1} | {
            name: log1p(value or 0) for name, value in post.profile._asdict().items()
        }
    return row


def post_rows(batch: Sequence[Evidence]) -> Floats:
    """[articles, places, COLUMNS]. An empty place is all zeros."""
    rows = np.zeros((len(batch), DEFAULT_POSTS, len(COLUMNS)), dtype=np.float32)
    for article, evidence in enumerate(batch):
        posts = first_posts(evidence.window, DEFAULT_POSTS)
        for place, post in enumerate(posts):
            described = _describe(post, posts[:place])
            rows[article, place] = [described.get(name, 0) for name in COLUMNS]
    return rows
