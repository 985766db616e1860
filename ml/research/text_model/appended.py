"""Whether a rant after a sound story gets the story flagged, on publishers that the model never read."""

import numpy as np

from ml.research.text_model.figures import percent, verdicts_from
from ml.research.text_model.fitting import Fit, unseen_scores
from ml.text.prose import MAX_READ_TOKENS

_STORIES, _RANT_TOKENS = 2_000, 500
_CUTS = {"Whole stories": MAX_READ_TOKENS, "Stories cut to 300 tokens": 300, "Stories cut to 150 tokens": 150}


def appended_figures(fit: Fit) -> list[tuple[str, float, float]]:
    """For each length of story, the share that is flagged alone, and with a rant after it."""
    examples, folds, random = fit.examples, fit.folds[0], np.random.default_rng(0)
    sound = np.flatnonzero((examples.mainstream | examples.genres) & (examples.words > 100))
    # A rant is a false article that the model flags, from the story's own fold, so that both are unseen.
    rants = verdicts_from(fit.scores[0], examples.words, fit.calibration).flagged & examples.fake
    sound = random.permutation(sound[np.isin(folds[sound], folds[rants])])[:_STORIES]
    partners = [random.choice(np.flatnonzero(rants & (folds == folds[at]))) for at in sound]
    tails = [examples.texts[at].split()[:_RANT_TOKENS] for at in partners]

    def flagged(texts: list[list[str]]) -> float:
        matrices = fit.space.rows(tokens[:MAX_READ_TOKENS] for tokens in texts)
        scores = np.stack([unseen_scores(own, matrices, folds[sound]) for own in fit.classifiers], axis=-1)
        return percent(verdicts_from(scores, examples.words[sound], fit.calibration).flagged)

    rows = []
    for name, cut in _CUTS.items():
        stories = [examples.texts[at].split()[:cut] for at in sound]
        joined = [story + tail for story, tail in zip(stories, tails, strict=True)]
        rows.append((name, flagged(stories), flagged(joined)))
    return rows
