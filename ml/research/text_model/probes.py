"""Whether a served model keeps its verdict when it should, and changes it when it should."""

import html
import random
import re
import textwrap
from collections.abc import Callable, Sequence

import numpy as np

from ml.inputs.normalise import clean_text
from ml.research.text_model.figures import Figures, Verdicts, percent
from ml.text.model import TextModel
from ml.text.prose import read_prose

Article = tuple[str, str]

_NOTICE = (
    "We use cookies to improve your experience and to show you relevant advertising. "
    "By continuing to browse, you agree to our privacy policy.\n\n"
)
_COMMENTS = (
    "\n\nWhat a pack of lies. The media are paid to hide the truth and you sheep swallow it!\n\n"
    "Thanks, very useful. My sister works there and says much the same.\n\n"
    "They should all be in prison. Open your eyes, people, it was planned from the start."
)
_BLAND_OPENING = (
    "The matter came up again on Tuesday, when officials met to review a report that had been prepared over "
    "several months. A spokesman said that the discussion would continue next week.\n\n"
    "The report runs to about forty pages and draws on figures from last year, according to people who have "
    "read it. No date has been set for a decision, and further details are expected in the spring.\n\n"
)


def _curly(text: str) -> str:
    return re.sub(r'(?<!\S)"', "“", text).replace('"', "”").replace("'", "’")


HARMLESS_EDITS: dict[str, Callable[[str], str]] = {
    "capitals": str.upper,
    "HTML entities": lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    "zero-width spaces": lambda text: text.replace(" ", "\u200b "),
    "readers' comments": lambda text: f"{text}\n\n3 Comments{_COMMENTS}",
    "curly quotes": _curly,
    "no line breaks": lambda text: " ".join(text.split()),
    "wrapped lines": lambda text: "\r\n".join(
        textwrap.fill(line, 72, break_on_hyphens=False) for line in text.splitlines()
    ),
    "a byline": lambda text: "By Morgan Ellis, Staff Writer\n\n" + text,
    "a cookie notice": lambda text: _NOTICE + text,
}
# No rule can tell these from the article's own words, so they are read, within the limit on later text.
_ADDITIONS: dict[str, Callable[[str], str]] = {
    "comments with no heading or names": lambda text: text + _COMMENTS,
    "two bland opening paragraphs": lambda text: _BLAND_OPENING + text,
}
_OPPONENTS = [
    ("Democrats", "Republicans"),
    ("Democratic", "Republican"),
    ("Biden", "Trump"),
    ("Obama", "Bush"),
    ("Pelosi", "McConnell"),
    ("Labour", "Conservative"),
    ("Starmer", "Sunak"),
]
_SWAPS = dict(_OPPONENTS) | {right: left for left, right in _OPPONENTS}


def swap_parties(text: str) -> str:
    return re.sub(rf"\b(?:{'|'.join(_SWAPS)})\b", lambda match: _SWAPS[match[0]], text)


def verdicts(model: TextModel, articles: Sequence[Article]) -> Verdicts:
    scores = model.score([(clean_text(title), clean_text(text)) for title, text in articles], explain=False)
    log_odds, satire = np.array([s.log_odds for s in scores]), np.array([s.satire for s in scores], bool)
    return Verdicts.of(log_odds, satire, model.clear_threshold, model.flag_threshold)


def steadiness(model: TextModel, articles: Sequence[Article]) -> list[tuple[str, float, float]]:
    """For each edit, the share of verdicts that change, and the share of flags that stay."""
    before, rows = verdicts(model, articles), []
    for name, edit in (HARMLESS_EDITS | {"swapped parties and leaders": swap_parties} | _ADDITIONS).items():
        after = verdicts(model, [(title, edit(text)) for title, text in articles])
        changed = (
            (after.flagged != before.flagged)
            | (after.cleared != before.cleared)
            | (after.satire != before.satire)
        )
        rows.append((name, percent(changed), percent(after.flagged[before.flagged])))
    return rows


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
        after = [score.log_odds for score in model.score(cut, explain=False)]
        moves = (before - after) * np.sign(before - model.clear_threshold)
        figures[f"Log-odds moved by removing {name} sentences"] = float(moves.mean())
    return figures


def _without(text: str, sentences: list[str]) -> str:
    for sentence in sentences:
        text = text.replace(sentence, "")
    return text
