"""How the model does on publishers that it never read."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from ml.evaluation import baselines
from ml.evaluation.metrics import calibration_error
from ml.evidence import Story
from ml.text.calibration import Calibration
from ml.text.ngrams import Floats
from ml.text.normalise import normalise
from ml.text.training.calibrating import HIGH_SITE_RATE, Draw, Facts, with_thresholds
from ml.text.training.examples import Rows
from ml.text.training.fitting import Fit

Figures = dict[str, float]

_DEBUNKING_HEADLINE = re.compile(
    r"fact.?check|debunk|false(ly)? claim|baseless|misleading|no evidence|not real news|conspiracy theor",
    re.I,
)


def probability(log_odds: Floats) -> Floats:
    return np.asarray(expit(log_odds))


def percent(rows: Rows) -> float:
    return 100 * float(rows.mean()) if len(rows) else float("nan")


def auc(fake: Rows, scores: Floats) -> float:
    return float(roc_auc_score(fake, scores)) if 0 < fake.sum() < len(fake) else float("nan")


def verdict_figures(facts: Facts, chances: Floats, flagged: Rows, cleared: Rows, satire: Rows) -> Figures:
    recovery, fakes = facts.corpus == "recovery", facts.fake & facts.news
    return {
        "Mainstream flagged, %": percent(flagged[facts.mainstream]),
        "Mainstream sites above 3% flagged": sum(
            float(flagged[site].mean() > HIGH_SITE_RATE) for site in facts.large_sites().values()
        ),
        "Mainstream with no_warning, %": percent((cleared & ~satire)[facts.mainstream]),
        "Mainstream called satire, %": percent(satire[facts.mainstream]),
        "recovery AUC": auc(facts.fake[recovery], chances[recovery]),
        "recovery fakes flagged, %": percent((flagged & ~satire)[recovery & facts.fake]),
        "False news flagged, %": percent((flagged & ~satire)[fakes]),
        "False news with no_warning, %": percent((cleared & ~satire)[fakes]),
        "False news called satire, %": percent(satire[fakes]),
        "Every fake row with no_warning, gossip and crowd-written too, %": percent(
            (cleared & ~satire)[facts.fake]
        ),
        "Calibration error": calibration_error(facts.fake[facts.news], chances[facts.news]),
    }


def draw_figures(fit: Fit, draw: Draw, calibration: Calibration) -> Figures:
    facts = fit.facts
    log_odds = draw.log_odds(calibration, facts.words)
    flagged = log_odds > calibration.flag_threshold
    satire = draw.is_satire(calibration, facts.words)
    strangers = np.zeros_like(flagged)
    for fold in np.unique(draw.folds):
        own = draw.folds == fold
        others = with_thresholds(calibration, facts, [draw], facts.mainstream & ~own)
        strangers[own] = log_odds[own] > others.flag_threshold
    debunks = facts.mainstream & [bool(_DEBUNKING_HEADLINE.search(e.lines[0])) for e in fit.space.examples]
    cleared = log_odds < calibration.clear_threshold
    return verdict_figures(facts, probability(log_odds), flagged, cleared, satire) | {
        "Mainstream flagged when other folds set the threshold, %": percent(strangers[facts.mainstream]),
        f"Mainstream debunks flagged, of {debunks.sum()}, %": percent(flagged[debunks]),
    }


def ngrams_alone(fit: Fit) -> Calibration:
    plain = replace(fit.calibration, correction=(0, 0, 0), satire_weight=0)
    return with_thresholds(plain, fit.facts, fit.draws, fit.facts.mainstream)


def tfidf_figures(fit: Fit, stories: Sequence[Story]) -> list[Figures]:
    """The plain baseline on the same folds, flagging as many mainstream articles as the model does."""
    facts, recovery = fit.facts, fit.facts.corpus == "recovery"
    used = np.flatnonzero(~facts.satire & (facts.corpus != "celebrity") & (facts.corpus != "fakenewsamt"))
    matrix = baselines.word_weights().fit_transform(
        normalise(baselines.article_text(stories[at])) for at in used.tolist()
    )
    figures = []
    for draw in fit.draws:
        scores = np.zeros(len(stories))
        for fold in np.unique(draw.folds):
            own = draw.folds[used] == fold
            model = baselines.logistic(0).set_params(dual=True, tol=0.01, class_weight="balanced")
            model.fit(matrix[~own], facts.fake[used][~own])
            scores[used[own]] = model.decision_function(matrix[own])
        passed = draw.log_odds(fit.calibration, facts.words) <= fit.calibration.flag_threshold
        flagged = scores > np.quantile(scores[facts.mainstream], passed[facts.mainstream].mean())
        figures.append(
            {
                "Mainstream flagged, %": percent(flagged[facts.mainstream]),
                "recovery AUC": auc(facts.fake[recovery], scores[recovery]),
                "recovery fakes flagged, %": percent(flagged[recovery & facts.fake]),
                "False news flagged, %": percent(flagged[facts.news & facts.fake]),
            }
        )
    return figures


def site_false_alarms(fit: Fit) -> dict[str, tuple[int, float]]:
    """Each large mainstream site's articles, and the share flagged over all draws."""
    calibration, facts = fit.calibration, fit.facts
    flagged = np.array([d.log_odds(calibration, facts.words) > calibration.flag_threshold for d in fit.draws])
    return {name: (int(site.sum()), percent(flagged[:, site])) for name, site in facts.large_sites().items()}


def unseen_satire(fit: Fit) -> dict[str, tuple[int, float, float, float]]:
    """Each corpus's satire: articles; called satire; satire or flagged; and that with the corpus unseen."""
    facts, draw = fit.facts, fit.draws[0]
    flagged = draw.log_odds(fit.calibration, facts.words) > fit.calibration.flag_threshold
    called = draw.is_satire(fit.calibration, facts.words)
    figures = {}
    for corpus in np.unique(facts.corpus[facts.satire]):
        own = (facts.corpus == corpus) & facts.satire & fit.space.sampled
        if len(np.unique(draw.folds[facts.satire & (facts.corpus != corpus)])) > 1:
            without = replace(draw, satire=fit.unseen(fit.space.satire, draw.folds, facts.corpus != corpus))
            limits, also_flagged = fit.calibration, flagged
            if fit.encoders and fit.encoders.read_satire_of(corpus):
                limits = ngrams_alone(fit)
                also_flagged = draw.log_odds(limits, facts.words) > limits.flag_threshold
            else:
                without = fit.with_encoder(without)
            limits = with_thresholds(limits, facts, [without], facts.mainstream)
            caught = called, called | flagged, without.is_satire(limits, facts.words) | also_flagged
            shares = [percent(rows[own]) for rows in caught]
            figures[str(corpus)] = int(own.sum()), shares[0], shares[1], shares[2]
    return figures
