"""The model as it is served, on corpora that played no part in its training."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ml.corpus import Corpus
from ml.evidence import Story
from ml.text.encoder import Encoder
from ml.text.model import ENCODER_FILE, TOKENIZER_FILE, TextModel
from ml.text.training import probes
from ml.text.training.calibrating import Facts
from ml.text.training.encoders import FOLDS, FoldEncoders
from ml.text.training.examples import Example
from ml.text.training.figures import Figures, auc, percent, probability
from ml.text.training.fitting import Fit
from ml.text.training.mix import BENCHMARKS, read_stories

OUTSIDE_CORPORA = ("web-eval-only/eudisinfo", *BENCHMARKS)
_MOST_ARTICLES, _PROBED_ARTICLES, _SHORTEST_TEXT = 600, 100, 500


def outside_stories(data: Path) -> dict[str, list[Story]]:
    """Whole articles from each outside corpus that is there, in a fixed random order."""
    found = {}
    for folder in (data / name for name in OUTSIDE_CORPORA if Corpus.is_corpus(data / name)):
        whole = [story for story in read_stories(folder) if len(story.text) > _SHORTEST_TEXT]
        found[folder.name] = random.Random(0).sample(whole, min(len(whole), _MOST_ARTICLES))
    return found


def outside_figures(model: TextModel, stories: Sequence[Story]) -> Figures:
    log_odds = probes.log_odds_of(model, [(story.title, story.text) for story in stories])
    fake = np.array([story.label == "fake" for story in stories])
    flagged, cleared = log_odds > model.flag_threshold, log_odds < model.clear_threshold
    return {
        "Articles": len(stories),
        "AUC": auc(fake, log_odds),
        "Fakes flagged, %": percent(flagged[fake]),
        "Fakes with no_warning, %": percent(cleared[fake]),
        "Real flagged, %": percent(flagged[~fake]),
    }


def probe_figures(fit: Fit, encoders: FoldEncoders, folder: Path, outside: dict[str, list[Story]]) -> Figures:
    stories = [story for own in outside.values() for story in own[:_PROBED_ARTICLES]]
    if not stories:
        return {}
    model, articles = TextModel.load(folder), [(story.title, story.text) for story in stories]
    return (
        probes.steadiness(model, articles)
        | probes.party_swap(model, articles)
        | probes.faithfulness(model, articles)
        | _fidelity(fit, encoders, folder, stories)
    )


def _fidelity(fit: Fit, encoders: FoldEncoders, folder: Path, stories: Sequence[Story]) -> Figures:
    """What quantising changes, and whether the folds' calibration suits their average."""
    calibration, examples = fit.calibration, [Example.of(story) for story in stories]
    ngrams = fit.space.false_news(np.ones(len(fit.space.examples), bool)).scores(fit.space.rows_of(examples))
    first, words = calibration.first_opinion(ngrams), Facts(examples).words
    asked = np.flatnonzero(calibration.doubt(first) > 0)
    exact = np.zeros(len(examples))
    exact[asked] = [encoders.exact_score(examples[at].lines) for at in asked]
    trained = calibration.for_length(calibration.second_opinion(first, exact), words)
    served = probes.log_odds_of(TextModel.load(folder), [(story.title, story.text) for story in stories])
    gaps = np.abs(probability(served) - probability(trained))
    readers = [Encoder(folder / ENCODER_FILE, folder / TOKENIZER_FILE), *map(encoders.without, range(FOLDS))]
    averaged, *folds = ([reader.read(examples[at].lines).false for at in asked] for reader in readers)
    shifts = calibration.correction[0] * (averaged - np.mean(folds, 0))
    return {
        "Served against trained probability, mean gap": float(gaps.mean()),
        "Served against trained probability, largest gap": float(gaps.max()),
        "Averaged encoder against the folds' mean, shift in log-odds": float(shifts.sum())
        / max(len(asked), 1),
        "Articles that the encoder read, %": 100 * len(asked) / len(examples),
    }
