"""Retraining: a candidate is judged on held-out stories, and only then is a model fitted to all labels."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ml.errors import has_extra
from ml.evidence import Story
from ml.retrained.arrays import sigmoid
from ml.retrained.figures import Figures, measure, shortfall
from ml.retrained.history import History
from ml.retrained.mainstream import Mainstream, guard_alarms
from ml.retrained.model import LocalModel
from ml.retrained.training.examples import Example, Progress, is_fake, read_examples, story_hash
from ml.retrained.training.fitting import Fitted, fit
from ml.signals.base import TextScorer, Thresholds
from ml.text.model import TextModel

MIN_OF_EACH_LABEL = 20
MIN_HELD_OUT = 3  # of each label
HELD_OUT_ONE_IN = 5
MAX_FALSE_ALARMS = 0.01
_SLICES = {"with_posts": "stories with posts", "without_posts": "stories without posts"}


class Outcome(NamedTuple):
    accepted: bool
    reason: str
    figures: dict[str, Any]
    learned: dict[str, bytes]


def retrain(
    stories: Sequence[Story],
    active_figures: Figures | None,
    folder: Path,
    progress: Progress,
    text: TextScorer | None = None,
) -> Outcome:
    """Write a model into `folder` if it passes. An exception from `progress` cancels the work."""
    fake, real = (sum(story.label == label for story in stories) for label in ("fake", "real"))
    figures: dict[str, Any] = {"labels": {"fake": fake, "real": real}}
    if min(fake, real) < MIN_OF_EACH_LABEL:
        return Outcome(False, _too_few(fake, real), figures, {})

    text = text or TextModel.load()
    limits = Thresholds.of(text)
    mainstream = Mainstream.load()
    examples = read_examples(stories, text, _part(progress, 0, 0.3))
    training, held_out = _hold_out(examples)
    if min(_rarer_label(training), _rarer_label(held_out)) < MIN_HELD_OUT:
        reason = "The labels cover too few separate stories to test a model on some that it has not seen."
        return Outcome(False, f"{reason} Label more stories, false and real.", figures, {})

    social = has_extra("train")
    candidate = fit(training, mainstream.background, limits, social, _part(progress, 0.3, 0.6, "Trial: "))
    progress(0.6, "Judging the candidate on held-out stories")
    figures |= _held_out_figures(candidate, training, held_out)
    if objection := _objection(figures, active_figures or {}):
        return Outcome(False, objection, figures, {})

    model, learned = fit(
        examples, mainstream.background, limits, social, _part(progress, 0.65, 0.98, "Refit: ")
    )
    progress(0.98, "Checking for false alarms on mainstream news")
    alarms = guard_alarms(model, mainstream.guard, limits)
    figures |= {"mainstream_flagged": alarms, "social": model.network is not None}
    if alarms > MAX_FALSE_ALARMS:
        reason = (
            f"The new model adds false alarms on {alarms:.1%} of mainstream news; the limit is"
            f" {MAX_FALSE_ALARMS:.0%}. Check whether ordinary reporting was labelled false."
        )
        return Outcome(False, reason, figures, {})
    model.save(folder)
    return Outcome(True, _account_of(figures, model, social), figures, learned)


def _part(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    return lambda done, message: progress(float(start + (end - start) * done), prefix + message)


def _too_few(fake: int, real: int) -> str:
    need = f"Retraining needs at least {MIN_OF_EACH_LABEL} false and {MIN_OF_EACH_LABEL} real stories"
    if bool(fake) != bool(real):
        return f"{need}, but all {fake + real:,} labels are of one class: {'false' if fake else 'real'}."
    return f"Too few labels. {need}; there are {fake:,} and {real:,}."


def _rarer_label(examples: Sequence[Example]) -> int:
    fake = is_fake(examples)
    return int(min(fake.sum(), (~fake).sum()))


def _hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """The same fifth every time, unless it lacks a label; then the next fifth that has both."""
    for fifth in range(HELD_OUT_ONE_IN):
        sides: tuple[list[Example], list[Example]] = [], []
        for example in examples:
            sides[story_hash(example.story.story) % HELD_OUT_ONE_IN == fifth].append(example)
        if min(map(_rarer_label, sides)) >= MIN_HELD_OUT:
            break
    return sides


def _held_out_figures(
    candidate: Fitted, training: Sequence[Example], held_out: Sequence[Example]
) -> dict[str, Any]:
    history = History(example.story for example in training)
    evidence = [history.inform(example.bare, candidate.learned) for example in held_out]
    content, fake = np.array([example.content for example in held_out]), is_fake(held_out)
    probability = sigmoid(content + np.sum(candidate.model.terms(evidence, content.tolist()), axis=1))
    shared = np.array([bool(e.window) for e in evidence])
    return {
        **(measure(fake, probability) or {}),
        "text_alone": measure(fake, sigmoid(content)),
        "with_posts": measure(fake[shared], probability[shared]),
        "without_posts": measure(fake[~shared], probability[~shared]),
    }


def _objection(figures: Figures, active: Figures) -> str | None:
    advice = "Look for wrong labels among the latest ones."
    if gap := shortfall(figures, figures["text_alone"], same_stories=True):
        return f"On held-out stories the new model is clearly worse than the text alone: {gap}. {advice}"
    # Like is compared with like: stories without posts are harder, and their share may have grown.
    for key, stories in _SLICES.items():
        if (
            figures[key]
            and active.get(key)
            and (gap := shortfall(figures[key], active[key], same_stories=False))
        ):
            return (
                f"On held-out {stories} the new model is clearly worse than the active one: {gap}. {advice}"
            )
    return None


def _account_of(figures: Figures, model: LocalModel, has_torch: bool) -> str:
    earned = (
        f"Accuracy {figures['accuracy']:.1%} on {figures['stories']:,} held-out stories"
        f" (text alone: {figures['text_alone']['accuracy']:.1%});"
        f" it adds false alarms on {figures['mainstream_flagged']:.1%} of mainstream news."
    )
    if model.network:
        return earned
    needs_torch = model.sharer_stage and not has_torch
    why = (
        'it needs the "train" extra (pip install ".[train]")' if needs_torch else "too few stories have posts"
    )
    return f"{earned} The social signal was left out: {why}."
