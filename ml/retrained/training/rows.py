"""The rows that the stack and the network learn from: each story's window, seen from outside its fold."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ml.evidence import Evidence, early_window, first_posts
from ml.retrained.arrays import Bools, Floats, Ints
from ml.retrained.history import History
from ml.retrained.model import site_columns
from ml.retrained.training.accounts import SharingGraph
from ml.retrained.training.examples import Example, is_fake
from ml.retrained.window import PLACES, read_windows

_STRANGERS_SHARE = 0.3


class Rows(NamedTuple):
    example: Ints
    sites: Floats
    posts: Floats
    present: Bools
    summary: Floats
    acquaintance: Floats
    fake: Bools
    weight: Floats
    authors: Ints  # a number for the account behind each post


def out_of_fold_evidence(
    examples: Sequence[Example],
    folds: Ints,
    history: History,
    graph: SharingGraph,
    report: Callable[[float], None],
) -> list[Evidence]:
    informed: dict[int, Evidence] = {}
    for fold in np.unique(folds):
        report(fold / (folds.max() + 1))
        inside = np.flatnonzero(folds == fold).tolist()
        own = History(examples[at].story for at in inside)
        learned = graph.learn(folds != fold, {e.account for at in inside for e in examples[at].bare.window})
        informed |= {at: history.inform(examples[at].bare, learned, without=own) for at in inside}
    return [informed[at] for at in sorted(informed)]


def _views(
    evidence: Evidence, out_of_period: Evidence, random: np.random.Generator
) -> list[tuple[Evidence, float]]:
    """The ways a story may come to be checked, with their weights: sooner, with less, or among strangers."""
    cut = early_window(evidence.window, int(random.choice([1, 1, 2, 2, *range(4, PLACES)])))
    if random.random() < 0.5:
        cut = [e._replace(text="") for e in cut]
    if random.random() < 0.5:
        cut = [e._replace(profile=None) for e in cut]
    if random.random() < 0.1:
        cut = [e._replace(created_at=None) for e in cut if e.kind == "post"] or cut
    views = [(evidence, 1.0), (replace(evidence, window=early_window(evidence.window, 3)), 0.6)]
    views += [(replace(evidence, window=cut), 0.4), (out_of_period, 0.7)]
    # In some corpora only false stories have unknown sharers. Being new must not count against anyone.
    if random.random() < _STRANGERS_SHARE:
        window = early_window(evidence.window, int(random.choice([3, PLACES, PLACES])))
        source = evidence.source if random.random() < 0.5 else None
        views.append((replace(evidence, window=window, tallies={}, source=source), 0.6))
    return views


def _authors(batch: Sequence[Evidence]) -> Ints:
    posts = (first_posts(evidence.window, PLACES) for evidence in batch)
    return np.array([crc32(post.account.encode()) for window in posts for post in window])


def window_rows(
    examples: Sequence[Example],
    evidence: Sequence[Evidence],
    out_of_period: Sequence[Evidence],
    folds: Ints,
    post_leanings: dict[int, Floats],
) -> Rows:
    random, fake = np.random.default_rng(0), is_fake(examples)
    parts = []
    for fold, post_leaning in post_leanings.items():
        inside = [at for at in np.flatnonzero(folds == fold).tolist() if evidence[at].window]
        views = [(at, *view) for at in inside for view in _views(evidence[at], out_of_period[at], random)]
        if views:
            owners, batch, weights = zip(*views, strict=True)
            windows, example = read_windows(batch, post_leaning), np.array(owners)
            parts.append(
                Rows(
                    example, site_columns(batch), *windows, fake[example], np.array(weights), _authors(batch)
                )
            )
    return Rows(*map(np.concatenate, zip(*parts, strict=True)))
