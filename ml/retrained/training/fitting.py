"""One fit of the local model. Retraining and `factlight evaluate` both come here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ml.evidence import Evidence
from ml.retrained.arrays import Floats, Ints
from ml.retrained.grams import Grams
from ml.retrained.history import History
from ml.retrained.learners import Linear, Scale
from ml.retrained.mainstream import false_alarms
from ml.retrained.model import Blend, LocalModel, site_columns
from ml.retrained.training.accounts import SharingGraph
from ml.retrained.training.examples import Example, Progress, assign_folds, assign_periods, is_fake
from ml.retrained.training.learners import fit_linear, fit_trees
from ml.retrained.training.rows import Rows, out_of_fold_evidence, window_rows
from ml.retrained.training.wording import FittedWording, fit_post_leanings, fit_wording
from ml.retrained.window import DETAIL_COLUMNS
from ml.signals.base import Thresholds

MIN_SHARED = 15  # stories with posts, of each label, to learn from sharers at all
MIN_SHARED_FOR_TREES = 50
MIN_SHARED_FOR_NETWORK = 30
BACKGROUND_ALARMS = 0.002
_SAFETY_FACTOR = 3  # some mainstream text scores worse than the borderline that the background is given
# Trees need more stories than the linear stack, so their number and their say grow with the stories.
_SIZES, _ROUNDS, _TREE_SHARES = (400, 4_000), (120, 300), (0.5, 0.75)
_NETWORK_SHARES = (0.15, 0.4)  # so does the network's: with a few hundred stories it is mostly noise
_WELL_KNOWN = 0.6  # as a share of how well the sharers of the operator's stories usually are
_MIN_ACQUAINTANCE = 0.15


class Fitted(NamedTuple):
    model: LocalModel
    learned: dict[str, bytes]


def fit(
    examples: Sequence[Example],
    background: Sequence[Grams],
    limits: Thresholds,
    social: bool,
    progress: Progress,
) -> Fitted:
    fake, folds = is_fake(examples), assign_folds(examples)
    progress(0, "Learning from the wording")
    words = fit_wording(examples, folds, background)
    content = np.array([example.content for example in examples])
    text = np.column_stack([content, words.columns])
    text_stage = fit_linear(text, content, fake, penalty=3)
    after_text = text_stage(text, content)

    history, graph = History(example.story for example in examples), SharingGraph(examples)

    def from_outside(division: Ints, start: float) -> list[Evidence]:
        return out_of_fold_evidence(
            examples,
            division,
            history,
            graph,
            lambda done: progress(start + done / 8, "Learning from the accounts"),
        )

    evidence = from_outside(folds, 0.2)
    site_stage = fit_linear(np.hstack([text, site_columns(evidence)]), after_text, fake, penalty=3)
    post_leanings = fit_post_leanings(examples, folds)
    shared = np.array([bool(e.window) for e in evidence])
    rarer_label = min((shared & fake).sum(), (shared & ~fake).sum())
    shares = np.array([np.interp(shared.sum(), _SIZES, ends) for ends in (_TREE_SHARES, _NETWORK_SHARES)])
    caution = np.array([_SAFETY_FACTOR * _least_caution(words, text_stage, limits)])
    blend = Blend(caution, np.ones(1), shares, np.mean(list(post_leanings.values()), axis=0))
    model = LocalModel(words.wording, words.headlines, blend, text_stage, site_stage)
    if rarer_label < MIN_SHARED:
        return Fitted(model, {})

    # Accounts come and go, so each story is also seen with no record from its own period.
    out_of_period = from_outside(assign_periods(examples), 0.325)
    progress(0.45, "Learning from the first posts")
    rows = window_rows(examples, evidence, out_of_period, folds, post_leanings)
    usual = max(float(np.median(rows.acquaintance)), _MIN_ACQUAINTANCE)
    model = replace(model, blend=blend._replace(well_known=np.array([usual * _WELL_KNOWN])))
    story = np.hstack([text[rows.example], rows.sites])
    earlier = model.after_site(story, after_text[rows.example])
    columns = np.hstack([story, rows.summary])
    linear = fit_linear(columns, earlier, rows.fake, penalty=15, weight=rows.weight, details=DETAIL_COLUMNS)
    model = replace(model, sharer_stage=linear)
    if rarer_label >= MIN_SHARED_FOR_TREES:
        progress(0.55, "Growing the trees")
        rounds = int(np.interp(shared.sum(), _SIZES, _ROUNDS))
        # Trees of their own keep what is learned among strangers from blunting what a few records say.
        known = rows.acquaintance > 0
        varied = len(set(rows.fake[known])) == 2
        inputs = np.column_stack([columns, earlier])
        trees = fit_trees(inputs[known], rows.fake[known], rows.weight[known], rounds) if varied else None
        model = replace(
            model, trees=trees, stranger_trees=fit_trees(inputs, rows.fake, rows.weight, rounds // 2)
        )
    if social and rarer_label >= MIN_SHARED_FOR_NETWORK:
        model = _with_network(model, rows, columns, earlier, progress)
    return Fitted(model, graph.learn(np.ones(len(examples), dtype=bool)))


def _least_caution(words: FittedWording, text_stage: Linear, limits: Thresholds) -> float:
    """The least under which the background raises next to no alarms."""
    for caution in np.arange(0, 5, 0.2).tolist():
        alarms = false_alarms(
            text_stage, words.background_columns, words.background_likeness, caution, limits
        )
        if alarms <= BACKGROUND_ALARMS:
            break
    return float(caution)


def _with_network(
    model: LocalModel, rows: Rows, columns: Floats, earlier: Floats, progress: Progress
) -> LocalModel:
    from ml.retrained.training.network import fit_network, fit_post_reader

    stack = model.sharer_stage
    assert stack
    reader = fit_post_reader(rows)
    network = fit_network(
        rows,
        reader,
        Scale(stack.mean, stack.factor)(columns),
        stack(columns, earlier),
        lambda done: progress(0.7 + 0.3 * done, "Training the social network"),
    )
    return replace(model, post_reader=reader, network=network)
