"""The early window as arrays: one row a post for the network, and one summary a story for the stack.

Times enter only as differences, so the date of a story can never reach a model.
"""

import re
from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from ml.evidence import Engagement, Evidence, early_window, first_posts
from ml.records import DEFAULT_POSTS
from ml.retrained import accounts
from ml.retrained.arrays import Bools, Floats, log_ratio, masked_mean, masked_spread
from ml.retrained.grams import post_grams

PLACES = DEFAULT_POSTS
_MAX_REPOSTERS = 30
_POST_CHARS = 500
_CUES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\?",
        r"!",
        r"https?://",
        r"#\w",
        r"\d",
        r"\b(?:fake|false|hoax|debunk\w*|photoshop\w*|not (?:true|real)|untrue|lies?|misleading|satire)\b",
        r"\b(?:source|confirm\w*|unconfirmed|verif\w+|rumou?rs?|really|proof|evidence|true)\b",
        r"\b(?:breaking|report\w*|alleged\w*|claims?|sources|apparently|according|update)\b",
        r"\b(?:i|my|we|our|me)\b",
    )
]
TIMING_COLUMNS = 5
PROFILE_COLUMNS = 7
TEXT_COLUMNS = 4 + len(_CUES)
ACCOUNT = slice(0, accounts.COLUMNS)
PROFILE = slice(ACCOUNT.stop, ACCOUNT.stop + PROFILE_COLUMNS)
TEXT = slice(PROFILE.stop, PROFILE.stop + TEXT_COLUMNS)
TIMING = slice(TEXT.stop, TEXT.stop + TIMING_COLUMNS)


# The summary ends with these: the sharers' mean place, and the first two sharers one by one.
DETAIL_COLUMNS = accounts.RANK + accounts.COLUMNS + accounts.SCALARS - 2 * accounts.LEAN


class Windows(NamedTuple):
    posts: Floats  # [stories, PLACES, columns]
    present: Bools  # [stories, PLACES]
    summary: Floats  # [stories, columns]
    acquaintance: Floats  # how well the sharers are known, from 0 to 1


def _profile(post: Engagement) -> list[float]:
    if post.profile is None:
        return [0.0] * PROFILE_COLUMNS
    followers, following, posts = (log1p(count or 0) for count in post.profile[:3])
    verified, has_location = (float(bool(flag)) for flag in post.profile[3:])
    return [1.0, followers, following, posts, followers - following, verified, has_location]


def _text(post: Engagement, post_leaning: Floats) -> list[float]:
    text = post.text[:_POST_CHARS]
    if not text:
        return [0.0] * TEXT_COLUMNS
    ids = post_grams(text)
    leaning = float(post_leaning[ids].sum()) / max(len(ids), 1) ** 0.5
    capitals = sum(map(str.isupper, text)) / len(text)
    return [1.0, leaning, log1p(len(text)), capitals, *(float(bool(cue.search(text))) for cue in _CUES)]


def _timing(posts: Sequence[Engagement]) -> list[list[float]]:
    """For each post: if it follows a timed one, the gap, the time since the first, its kind, a repeat."""
    rows = []
    seen: set[str] = set()
    start = previous = posts[0].created_at
    for post in posts:
        times = [0.0, 0.0, 0.0]
        if seen and post.created_at is not None and previous is not None and start is not None:
            # Whole seconds, so that rounding in a timestamp moves nothing.
            times = [1.0, log1p(round(post.created_at - previous)), log1p(round(post.created_at - start))]
        rows.append([*times, float(post.kind == "reply"), float(post.account in seen)])
        seen.add(post.account)
        previous = post.created_at
    return rows


def _padded(rows: Floats, counts: Sequence[int]) -> tuple[Floats, Bools]:
    present = np.arange(max(PLACES, *counts)) < np.array(counts)[:, None]
    padded = np.zeros((*present.shape, rows.shape[1]), dtype=np.float32)
    padded[present] = rows
    return padded, present


def _timing_summary(timing: Floats, present: Bools, windows: Sequence[Sequence[Engagement]]) -> list[Floats]:
    timed, gaps = timing[..., 0] > 0, timing[..., 1:2]
    kinds = [[sum(e.kind == kind for e in window) for kind in ("repost", "reply")] for window in windows]
    return [
        masked_spread(timing[..., 1:3], timed),
        masked_mean(np.dstack([gaps < 2.5, gaps > 11]), timed),
        masked_mean(timing[..., 3:], present),
        gaps[:, 1],
        present.sum(1, keepdims=True),
        np.log1p(kinds),
    ]


def _sharer_summary(sharers: Floats, present: Bools) -> list[Floats]:
    lean, size = sharers[..., accounts.LEAN], sharers[..., accounts.SIZE]
    known = present & (sharers[..., accounts.KNOWN] > 0)
    stories = np.expm1(size)
    fake = (stories * (1 + np.tanh(lean / 2)) / 2).sum(1, keepdims=True)
    count = np.maximum(present.sum(1, keepdims=True), 1)
    return [
        masked_spread(sharers[..., accounts.LEAN : accounts.EARLY_SHARE], known),
        masked_mean(np.dstack([sharers[..., : accounts.SCALARS], lean > 1.5, lean < -1.5]), present),
        sharers[..., accounts.WEIGHT].sum(1, keepdims=True) / np.sqrt(count),
        log_ratio(fake, stories.sum(1, keepdims=True) - fake, 1),
        np.linalg.norm(masked_mean(sharers[..., accounts.SCALARS :], known), axis=1, keepdims=True),
        np.sign(known.sum(1, keepdims=True)),
        np.take_along_axis(lean, size.argmax(1)[:, None], 1),
    ]


def read_windows(batch: Sequence[Evidence], post_leaning: Floats) -> Windows:
    """Every article must have at least one post or timed reply. Posts after the tenth are left out."""
    windows = [early_window(evidence.window, PLACES) for evidence in batch]
    firsts = [first_posts(window, PLACES) for window in windows]
    by_post = accounts.account_columns(
        [(e, p.account) for e, ps in zip(batch, firsts, strict=True) for p in ps]
    )
    said = [
        [*_profile(post), *_text(post, post_leaning), *timing]
        for posts in firsts
        for post, timing in zip(posts, _timing(posts), strict=True)
    ]
    posts, present = _padded(np.hstack([by_post, np.array(said, dtype=np.float32)]), [*map(len, firsts)])

    # Posters come before reposters, so that a flood of reposts cannot crowd them out.
    ranked = (
        sorted((e for e in window if e.kind != "reply"), key=lambda e: e.kind != "post") for window in windows
    )
    names = [list(dict.fromkeys(e.account for e in shares))[: PLACES + _MAX_REPOSTERS] for shares in ranked]
    by_sharer = accounts.account_columns(
        [(e, name) for e, ns in zip(batch, names, strict=True) for name in ns]
    )
    sharers, sharing = _padded(by_sharer, [*map(len, names)])

    summary = [
        *_sharer_summary(sharers, sharing),
        *_timing_summary(posts[..., TIMING], present, windows),
        masked_mean(sharers[..., accounts.SCALARS :], sharing),
        sharers[:, 0, accounts.LEAN :],
        sharers[:, 1, accounts.LEAN : accounts.SCALARS],
    ]
    stories = np.expm1(sharers[..., accounts.SIZE, None])
    acquaintance = masked_mean(stories / (stories + 2), sharing)[:, 0]
    return Windows(posts, present, np.hstack(summary).astype(np.float32), acquaintance)
