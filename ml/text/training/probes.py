"""Whether a served model keeps its verdict when it should, and changes it when it should."""

import random
import re
import textwrap
from collections.abc import Callable, Sequence

import numpy as np

from ml.text.model import TextModel
from ml.text.ngrams import Floats
from ml.text.prose import read_prose
from ml.text.training.figures import Figures, percent, probability

Article = tuple[str, str]

_NOTICE = (
    "We use cookies to improve your experience and to show you relevant advertising. "
    "By continuing to browse, you agree to our privacy policy.\n\n"
)
HARMLESS_EDITS: dict[str, Callable[[str], str]] = {
    "curly quotes": lambda text: re.sub(r'(?<!\S)"', "“", text).replace('"', "”").replace("'", "’"),
    "no line breaks": lambda text: " ".join(text.split()),
    "wrapped lines": lambda text: "\r\n".join(
        textwrap.fill(line, 72, break_on_hyphens=False) for line in text.splitlines()
    ),
    "a byline": lambda text: "By Morgan Ellis, Staff Writer\n\n" + text,
    "a cookie notice": lambda text: _NOTICE + text,
}
_OPPONENTS = [
    ("Democrats", "Republicans"),
    ("Democratic", "Republican"),
    ("Biden", "Trump"),
    ("Joe", "Donald"),
    ("Obama", "Bush"),
    ("Pelosi", "McConnell"),
    ("Labour", "Conservative"),
    ("Starmer", "Sunak"),
]
_SWAPS = dict(_OPPONENTS) | {right: left for left, right in _OPPONENTS}
_SWAPPED = re.compile(rf"\b(?:{'|'.join(_SWAPS)})\b")


def swap_parties(text: str) -> str:
    return _SWAPPED.sub(lambda match: _SWAPS[match[0]], text)


def verdicts(model: TextModel, articles: Sequence[Article]) -> Floats:
    """0 for no warning, 1 for not sure, 2 for flagged and 3 for satire."""
    thresholds = [model.clear_threshold, model.flag_threshold]
    scores = model.score(articles, explain=False)
    return np.array([3 if s.satire else np.searchsorted(thresholds, s.log_odds) for s in scores], float)


def log_odds_of(model: TextModel, articles: Sequence[Article]) -> Floats:
    return np.array([score.log_odds for score in model.score(articles, explain=False)])


def steadiness(model: TextModel, articles: Sequence[Article]) -> Figures:
    before = verdicts(model, articles)
    return {
        f"Verdicts changed by {name}, %": percent(
            verdicts(model, [(title, edit(text)) for title, text in articles]) != before
        )
        for name, edit in HARMLESS_EDITS.items()
    }


def party_swap(model: TextModel, articles: Sequence[Article]) -> Figures:
    political = [(title, text) for title, text in articles if _SWAPPED.search(text)]
    swapped = [(swap_parties(title), swap_parties(text)) for title, text in political]
    moves = probability(log_odds_of(model, swapped)) - probability(log_odds_of(model, political))
    return {
        "Mean change in probability when parties and leaders swap": float(np.abs(moves).sum())
        / max(len(moves), 1)
    }


def faithfulness(model: TextModel, articles: Sequence[Article]) -> Figures:
    """How far the log-odds move away from the verdict when sentences go."""
    chance = random.Random(0)
    scores = model.score(articles)
    before = np.array([score.log_odds for score in scores])
    marked = [[sentence.text for sentence in score.sentences] for score in scores]
    unmarked = [
        chance.sample([line.original for line in read_prose(*article)], len(own))
        for article, own in zip(articles, marked, strict=True)
    ]
    figures = {}
    for name, removals in (("the marked", marked), ("as many random", unmarked)):
        cut = [
            (_without(title, gone), _without(text, gone))
            for (title, text), gone in zip(articles, removals, strict=True)
        ]
        moves = (before - log_odds_of(model, cut)) * np.sign(before - model.clear_threshold)
        figures[f"Log-odds moved by removing {name} sentences"] = float(moves.mean())
    return figures


def _without(text: str, sentences: list[str]) -> str:
    for sentence in sentences:
        text = text.replace(sentence, "")
    return text
