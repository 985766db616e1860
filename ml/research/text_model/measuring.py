"""The model as it is served, on corpora that played no part in its training."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.research.text_model import probes
from ml.research.text_model.figures import Figures, auc, percent
from ml.research.text_model.mix import BENCHMARKS, read_stories
from ml.research.text_model.sentences import LabelledSentence
from ml.text.model import TextModel
from ml.text.rhetoric import CLAIM

OUTSIDE_CORPORA = ("web-eval-only/eudisinfo", *BENCHMARKS)
_MOST_ARTICLES, _SHORTEST_TEXT = 600, 500


def outside_stories(data: Path) -> dict[str, list[Story]]:
    """Whole articles from each outside corpus that is there, in a fixed random order."""
    found = {}
    for folder in (data / name for name in OUTSIDE_CORPORA if Corpus.is_corpus(data / name)):
        whole = [story for story in read_stories(folder) if len(story.text) > _SHORTEST_TEXT]
        found[folder.name] = random.Random(0).sample(whole, min(len(whole), _MOST_ARTICLES))
    return found


def outside_figures(model: TextModel, stories: Sequence[Story]) -> Figures:
    articles = [(story.title, story.text) for story in stories]
    verdicts, fake = probes.verdicts(model, articles), np.array([story.label == "fake" for story in stories])
    flags = model.score([articles[at] for at in np.flatnonzero(verdicts.flagged)])
    return {
        "Articles": len(stories),
        "AUC": auc(fake, verdicts.probability),
        "Fakes flagged, %": percent(verdicts.flagged[fake]),
        "Fakes with no_warning, %": percent(verdicts.cleared[fake]),
        "Real with a banner, %": percent(verdicts.banner[~fake]),
        "Flags with a named technique, %": percent(np.array([bool(score.techniques) for score in flags])),
    }


def technique_figures(model: TextModel, rows: Sequence[LabelledSentence]) -> Figures:
    """The held-out articles are put together again and checked; a name agrees if people gave it too."""
    articles = defaultdict(list)
    for row in rows:
        if row.split != "train":
            articles[row.article_id].append(row)
    scores = model.score([("", "\n\n".join(row.text for row in own)) for own in articles.values()])
    agreed = [
        any(mark.technique in row.labels for row in own if mark.text in row.text)
        for own, score in zip(articles.values(), scores, strict=True)
        for mark in score.sentences
        if mark.technique
    ]
    return {f"Names that agree with `ptc_2020`'s dev labels, of {len(agreed)}, %": percent(np.array(agreed))}


def claim_figures(model: TextModel, rows: Sequence[LabelledSentence]) -> Figures:
    """Each held-out sentence is checked alone."""
    held = [row for row in rows if row.split != "train"]
    chosen = np.array([bool(score.claims) for score in model.score([("", row.text) for row in held])], bool)
    worthy = np.array([CLAIM in row.labels for row in held], bool)
    return {
        "Claims that `claimbuster`'s test labels call check-worthy (half of them are), %": percent(
            worthy[chosen]
        ),
        "Its check-worthy sentences that are pointed out, %": percent(chosen[worthy]),
    }
