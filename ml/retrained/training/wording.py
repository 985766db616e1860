"""Learning from words: which lean towards false, and which mark a story as like the operator's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ml.evidence import first_posts
from ml.retrained.arrays import Bools, Floats, Ints
from ml.retrained.grams import (
    BLOCK_STARTS,
    POST_WIDTH,
    TITLE_LETTERS,
    TITLE_WORDS,
    WIDTH,
    Grams,
    post_grams,
    weigh,
)
from ml.retrained.training.examples import Example, is_fake
from ml.retrained.training.learners import Matrix, fit_margin, sparse_rows
from ml.retrained.window import PLACES
from ml.retrained.wording import FADE, Headlines, Wording, text_columns

_LIKENESS_FOLDS = 4
_MAX_LIKENESS_STORIES = 4_000
_COMMON_HEADLINE_GRAM = 300
_ODD_STORIES = 0.03  # the share of the operator's own stories that may count as partly unfamiliar


class FittedWording(NamedTuple):
    wording: Wording
    headlines: Headlines
    columns: Floats  # of the training stories, out of fold
    background_columns: Floats
    background_likeness: Floats  # out of fold


def _matrix(articles: Sequence[Grams], rarity: Floats) -> Matrix:
    rows = sparse_rows([a.ids for a in articles], WIDTH, [weigh(a, rarity) for a in articles])
    rows.eliminate_zeros()
    return rows


def _index_headlines(rows: Matrix, fake: Bools) -> Headlines:
    counts = np.bincount(rows.indices, minlength=WIDTH)
    wanted = np.zeros(WIDTH)
    title = slice(BLOCK_STARTS[TITLE_WORDS], BLOCK_STARTS[TITLE_LETTERS])
    wanted[title] = counts[title] <= _COMMON_HEADLINE_GRAM
    index = (rows @ sparse.diags(wanted)).tocsc()
    return Headlines(index.indptr, index.indices, index.data.astype(np.float32), fake)


def _fit_by_folds(rows: Matrix, positive: Bools, folds: Ints) -> tuple[Floats, Floats]:
    """The mean weights of one fit for each fold, and each row's score by the fit that left it out."""
    unseen, fits = np.zeros(len(folds)), []
    for fold in np.unique(folds):
        fits.append(fit_margin(rows[folds != fold], positive[folds != fold], 0.3))
        unseen[folds == fold] = rows[folds == fold] @ fits[-1]
    return np.mean(fits, axis=0), unseen


def _fit_likeness(own: Matrix, background: Matrix) -> tuple[Floats, float, Floats]:
    """Weights, an offset, and the background's scores out of fold.

    Zero is the background's mean, and the unit its spread. Where the operator's stories lie far off, the
    unit grows, so that an article unlike both sides does not pass for one of theirs.
    """
    own = own[:: 1 + own.shape[0] // _MAX_LIKENESS_STORIES]
    rows = sparse.vstack([own, background], format="csr")
    is_own, folds = np.arange(rows.shape[0]) < own.shape[0], np.arange(rows.shape[0]) % _LIKENESS_FOLDS
    weights, unseen = _fit_by_folds(rows, is_own, folds)
    centre = float(unseen[~is_own].mean())
    reach = float(np.quantile(unseen[is_own], _ODD_STORIES)) - centre if is_own.any() else 0
    unit = max(float(unseen[~is_own].std()), reach / FADE[1], 1e-3)
    return weights / unit, -centre / unit, (unseen[~is_own] - centre) / unit


def fit_wording(examples: Sequence[Example], folds: Ints, background: Sequence[Grams]) -> FittedWording:
    articles, fake = [example.grams for example in examples], is_fake(examples)
    everything = [*articles, *background]
    counts = np.bincount(np.concatenate([article.ids for article in everything]), minlength=WIDTH)
    rarity = ((np.log((1 + len(everything)) / (1 + counts)) + 1) * (counts > 1)).astype(np.float32)
    rows = _matrix(articles, rarity)
    headlines = _index_headlines(rows, fake)
    leaning, leanings = _fit_by_folds(rows, fake, folds)
    columns = [
        text_columns(grams, score, headlines.votes(grams, weigh(grams, rarity), folds != fold))
        for grams, score, fold in zip(articles, leanings, folds, strict=True)
    ]
    titles = [_matrix([article.title_only() for article in side], rarity) for side in (articles, background)]
    whole = np.array([article.text_chars > 0 for article in articles])
    bodies = rows[whole], _matrix(background, rarity)
    fits = [
        [_fit_likeness(stories, mainstream) for stories in (own, own[false])]
        for (own, mainstream), false in ((titles, fake), (bodies, fake[whole]))
    ]
    weights, offsets, unseen = (np.array([[fit[at] for fit in pair] for pair in fits]) for at in range(3))
    wording = Wording(rarity, leaning, weights, offsets)
    return FittedWording(
        wording, headlines, np.array(columns), wording.read(background, headlines)[0], unseen[1].T
    )


def fit_post_leanings(examples: Sequence[Example], folds: Ints) -> dict[int, Floats]:
    """For each fold, how the words of a post lean by the stories of the other folds."""
    texts = [[p.text for p in first_posts(example.bare.window, PLACES) if p.text] for example in examples]
    counts = np.array([len(story_texts) for story_texts in texts])
    if not counts.any():
        return {int(fold): np.zeros(POST_WIDTH, dtype=np.float32) for fold in np.unique(folds)}
    rows = sparse_rows([post_grams(text) for story_texts in texts for text in story_texts], POST_WIDTH)
    fake, fold_of = np.repeat(is_fake(examples), counts), np.repeat(folds, counts)
    weight = 1 / np.repeat(counts, counts)
    return {
        int(fold): fit_margin(rows[fold_of != fold], fake[fold_of != fold], 0.1, weight[fold_of != fold])
        for fold in np.unique(folds)
    }
