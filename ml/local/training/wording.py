"""Learning from words: which lean towards false, and which mark a story as like the operator's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ml.evidence import first_posts
from ml.local.arrays import Bools, Floats, Ints
from ml.local.grams import (
    BLOCK_STARTS,
    POST_WIDTH,
    TITLE_LETTERS,
    TITLE_WORDS,
    WIDTH,
    Grams,
    post_grams,
    weigh,
)
from ml.local.training.examples import Example, is_fake
from ml.local.training.learners import Matrix, fit_margin, sparse_rows
from ml.local.window import PLACES
from ml.local.wording import Headlines, Wording, text_columns

_LIKENESS_FOLDS = 3
_MAX_LIKENESS_STORIES = 4_000
_COMMON_HEADLINE_GRAM = 300


class FittedWording(NamedTuple):
    wording: Wording
    headlines: Headlines
    columns: Floats  # of the training stories, out of fold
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


def _fit_likeness(own: Matrix, background: Matrix) -> tuple[Floats, Floats]:
    """The mean of several fits, and each background row's score by the fit that never saw it."""
    own = own[:: 1 + own.shape[0] // _MAX_LIKENESS_STORIES]
    folds = np.arange(background.shape[0]) // 2 % _LIKENESS_FOLDS
    unseen, fits = np.zeros(len(folds)), []
    for fold in range(_LIKENESS_FOLDS):
        rows = sparse.vstack([own, background[folds != fold]], format="csr")
        fits.append(fit_margin(rows, np.arange(rows.shape[0]) < own.shape[0], 0.3))
        unseen[folds == fold] = background[folds == fold] @ fits[-1]
    return np.mean(fits, axis=0), unseen


def fit_wording(examples: Sequence[Example], folds: Ints, background: Sequence[Grams]) -> FittedWording:
    articles, fake = [example.grams for example in examples], is_fake(examples)
    counts = np.bincount(np.concatenate([a.ids for a in [*articles, *background]]), minlength=WIDTH)
    rarity = ((np.log((1 + len(articles) + len(background)) / (1 + counts)) + 1) * (counts > 1)).astype(
        np.float32
    )
    rows = _matrix(articles, rarity)
    headlines = _index_headlines(rows, fake)
    leanings, fits = np.zeros(len(examples)), []
    for fold in np.unique(folds):
        fits.append(fit_margin(rows[folds != fold], fake[folds != fold], 0.3))
        leanings[folds == fold] = rows[folds == fold] @ fits[-1]
    columns = [
        text_columns(grams, leaning, headlines.votes(grams, weigh(grams, rarity), folds != fold))
        for grams, leaning, fold in zip(articles, leanings, folds, strict=True)
    ]
    # Each background article also stands for a headline that comes without its body.
    variants = [variant for article in background for variant in (article, article.title_only())]
    likeness, unseen = _fit_likeness(rows, _matrix(variants, rarity))
    return FittedWording(
        Wording(rarity, np.mean(fits, axis=0), likeness), headlines, np.array(columns), unseen[::2]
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
