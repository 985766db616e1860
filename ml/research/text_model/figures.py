"""How the model does on publishers that it never read."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from ml.research.text_model.calibrating import with_thresholds
from ml.research.text_model.examples import GENRE_CORPORA, Examples, Rows
from ml.research.text_model.fitting import Fit, unseen_scores
from ml.text.calibration import Calibration
from ml.text.ngrams import Floats

Figures = dict[str, float]

# Counted apart from "false news": each is one kind of writing, and `pleyades` is large and easy.
SINGLE_KIND_CORPORA = ("ppn", "pleyades", "hyperpartisan_2019", "climate_feedback")
_LARGE_SITE = 100
_ERAS = {"to 2018": (1, 2018), "2019 to 2021": (2019, 2021), "since 2022": (2022, 9999)}


@dataclass(frozen=True, slots=True)
class Verdicts:
    """Of each article, in one draw or with a row for each draw. Satire is neither flagged nor cleared."""

    probability: Floats
    flagged: Rows
    cleared: Rows
    satire: Rows

    @classmethod
    def of(cls, log_odds: Floats, satire: Rows, clear: float, flag: float) -> "Verdicts":
        return cls(
            np.asarray(expit(log_odds)), (log_odds > flag) & ~satire, (log_odds < clear) & ~satire, satire
        )

    @property
    def banner(self) -> Rows:
        return self.flagged | self.satire


def verdicts_from(scores: Floats, words: Floats, calibration: Calibration) -> Verdicts:
    log_odds = calibration.log_odds(calibration.by_kind(scores), words)
    satire = calibration.is_satire(scores, words)
    return Verdicts.of(log_odds, satire, calibration.clear_threshold, calibration.flag_threshold)


def percent(rows: Rows) -> float:
    return 100 * float(rows.mean()) if rows.size else float("nan")


def auc(fake: Rows, scores: Floats) -> float:
    return float(roc_auc_score(fake, scores)) if 0 < fake.sum() < len(fake) else float("nan")


def verdict_figures(examples: Examples, verdicts: Verdicts) -> Figures:
    recovery, fakes = (
        examples.of("recovery"),
        examples.fake & examples.news & ~examples.of(*SINGLE_KIND_CORPORA),
    )
    return {
        "Mainstream with a banner, %": percent(verdicts.banner[examples.mainstream]),
        "Mainstream flagged, %": percent(verdicts.flagged[examples.mainstream]),
        "Mainstream called satire, %": percent(verdicts.satire[examples.mainstream]),
        "Mainstream with no_warning, %": percent(verdicts.cleared[examples.mainstream]),
        "Other sound writing with a banner, %": percent(verdicts.banner[examples.genres]),
        "Other sound writing called satire, %": percent(verdicts.satire[examples.genres]),
        "Other sound writing with no_warning, %": percent(verdicts.cleared[examples.genres]),
        "False news flagged, %": percent(verdicts.flagged[fakes]),
        "False news called satire, %": percent(verdicts.satire[fakes]),
        "False news with no_warning, %": percent(verdicts.cleared[fakes]),
        "recovery AUC": auc(examples.fake[recovery], verdicts.probability[recovery]),
    }


def draw_figures(fit: Fit, draw: int) -> Figures:
    examples, scores, folds = fit.examples, fit.scores[draw], fit.folds[draw]
    verdicts, held_out_banners = (
        verdicts_from(scores, examples.words, fit.calibration),
        np.zeros(len(folds), bool),
    )
    for fold in np.unique(folds):
        others = with_thresholds(fit.calibration, examples, scores[None], folds != fold)
        held_out_banners[folds == fold] = verdicts_from(scores, examples.words, others).banner[folds == fold]
    figures = verdict_figures(examples, verdicts) | {
        "Mainstream with a banner when other folds set the thresholds, %": percent(
            held_out_banners[examples.mainstream]
        ),
        "Other sound writing with a banner when other folds set them, %": percent(
            held_out_banners[examples.genres]
        ),
    }
    for corpus in GENRE_CORPORA:
        figures[f"`{corpus}` with a banner, %"] = percent(verdicts.banner[examples.of(corpus)])
    for corpus in ("recovery", *SINGLE_KIND_CORPORA):
        figures[f"`{corpus}` fakes flagged, %"] = percent(
            verdicts.flagged[examples.of(corpus) & examples.fake]
        )
    for era, (first, last) in _ERAS.items():
        rows = examples.mainstream & (examples.year >= first) & (examples.year <= last)
        figures[f"Mainstream {era} with no_warning, %"] = percent(verdicts.cleared[rows])
    return figures


def site_banners(fit: Fit) -> list[tuple[str, int, float]]:
    """Each large site of sound writing, with its articles and the share with a banner, worst first."""
    examples = fit.examples
    banner, sound = (
        verdicts_from(fit.scores, examples.words, fit.calibration).banner,
        examples.mainstream | examples.genres,
    )
    names, sizes = np.unique(examples.publisher[sound], return_counts=True)
    rows = [
        (str(name), int(size), percent(banner[:, sound & (examples.publisher == name)]))
        for name, size in zip(names, sizes, strict=True)
        if size >= _LARGE_SITE
    ]
    return sorted(rows, key=lambda row: -row[2])


def unseen_satire(fit: Fit) -> list[tuple[str, int, float, float, float]]:
    """Each corpus's satire: articles; called satire; with a banner; and that with the corpus unseen."""
    examples, rows = fit.examples, []
    for corpus in np.unique(examples.corpus[examples.satire]):
        own = examples.of(corpus) & examples.satire
        scores = fit.scores[0, own]
        verdicts = verdicts_from(fit.scores[:, own], examples.words[own], fit.calibration)
        for column, task in enumerate(fit.tasks):
            if task.rows[own].any():
                refitted = fit.by_fold(replace(task, rows=task.rows & ~own), fit.folds[0], own)
                matrices = [matrix[own] for matrix in fit.space.matrices]
                scores[..., column] = unseen_scores(refitted, matrices, fit.folds[0][own])
        without = verdicts_from(scores, examples.words[own], fit.calibration)
        rows.append(
            (
                str(corpus),
                int(own.sum()),
                percent(verdicts.satire),
                percent(verdicts.banner),
                percent(without.banner),
            )
        )
    return rows
