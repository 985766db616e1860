"""Retraining: a candidate is compared on held-out stories, and only then is a model fitted to all labels."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import orjson

from ml.corpora.story import Story
from ml.retrained.examples import Example, Progress, is_fake, read_examples, story_hash
from ml.retrained.features import wording_features
from ml.retrained.fitting import Fitted, fit
from ml.retrained.grams import Floats
from ml.retrained.model import RetrainedModel
from ml.support.errors import has_extra
from ml.support.metrics import scores
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from ml.verdict.rules.warning_signs import CONFIDENT_WORDING
from ml.verdict.signals.base import TextScorer

MIN_OF_EACH_LABEL = 20
MIN_HELD_OUT = 3  # of each label
HELD_OUT_ONE_IN = 5
MARGIN = 0.01  # of accuracy; a smaller gap is "about the same"
# By hash, every story that a model was trained on: how it did while the story was held out, or else null.
MARKS_FILE = "marks.json"

Marks = Mapping[str, float | None]


class Outcome(NamedTuple):
    reason: str
    figures: dict[str, Any]
    files: Mapping[str, bytes] = {}  # empty unless the model is accepted
    learned: Mapping[str, bytes] = {}


class Comparison(NamedTuple):
    verdict: Literal["better", "about the same", "worse"]
    against: Literal["active", "shipped"]
    stories: int
    candidate: float  # accuracy
    replaced: float

    def __str__(self) -> str:
        return (
            f"The new model is {self.verdict} {'as' if self.verdict == 'about the same' else 'than'} the"
            f" {self.against} one: {self.candidate:.1%} right against {self.replaced:.1%},"
            f" on the same {self.stories:,} held-out stories."
        )


def retrain(
    stories: Sequence[Story], text: TextScorer, active: Mapping[str, bytes] | None, progress: Progress
) -> Outcome:
    """`active` is the files of the model to be replaced. An exception from `progress` cancels the work."""
    fake, real = (sum(story.label == label for story in stories) for label in ("fake", "real"))
    figures: dict[str, Any] = {"labels": {"fake": fake, "real": real}}
    if min(fake, real) < MIN_OF_EACH_LABEL:
        return Outcome(_too_few(fake, real), figures)
    examples = read_examples(stories, text, _part(progress, 0, 0.5))
    training, held_out = _hold_out(examples)
    if not held_out:
        reason = "The labels cover too few separate stories to test a model on some that it has not seen."
        return Outcome(f"{reason} Label more stories, false and real.", figures)

    has_torch = has_extra("train")
    candidate = fit(training, has_torch, _part(progress, 0.5, 0.7, "Trial: "))
    progress(0.7, "Comparing the models on held-out stories")
    evidence = candidate.history.inform([example.bare for example in held_out])

    def judged(model: RetrainedModel | None, batch: Sequence[Evidence] = evidence) -> Floats:
        results = Detector(text, model).conclude(batch, [example.score for example in held_out])
        return np.array([result.probability for result in results], dtype=float)

    probability = judged(candidate.model)
    marks, comparison = _marks(held_out, probability), None
    if active:
        # It would know the answers for stories that it trained on. For those, its marks from before stand in.
        earlier = orjson.loads(active[MARKS_FILE])
        theirs = _marks(held_out, judged(RetrainedModel.from_files(active))) | earlier
        comparison = compare(marks, theirs, "active")
    comparison = comparison or compare(marks, _marks(held_out, judged(None)), "shipped")
    assert comparison
    figures |= _measured(held_out, probability) | {"comparison": comparison._asdict()}
    words_only = [Evidence(e.title, e.text, e.unreadable) for e in evidence]
    figures["text_alone"] = _measured(held_out, judged(None, words_only))
    if comparison.verdict == "worse":
        return Outcome(f"{comparison} Look for wrong labels among the latest ones.", figures)

    final = fit(examples, has_torch, _part(progress, 0.75, 1, "On all labels: "))
    figures |= {"mainstream_flagged": _mainstream_flagged(final, text), "social": bool(final.model.network)}
    reason = str(comparison)
    if not final.model.network:
        shared = any(example.bare.window for example in examples)
        why = 'it needs the "train" extra' if shared and not has_torch else "too few stories have posts"
        reason += f" The social signal was left out: {why}."
    seen = dict.fromkeys(story_hash(example.story) for example in examples) | marks
    files = final.model.to_files() | {MARKS_FILE: orjson.dumps(seen)}
    return Outcome(reason, figures, files, final.history.learned())


def compare(ours: Marks, theirs: Marks, against: Literal["active", "shipped"]) -> Comparison | None:
    """On the stories for which both have a mark. A gap counts when it exceeds its standard error."""
    pairs = np.array([(mark, theirs[story]) for story, mark in ours.items() if theirs[story] is not None])
    if not len(pairs):
        return None
    gaps = pairs[:, 0] - pairs[:, 1]
    means = np.round(pairs.mean(0), 4).tolist()
    if abs(gaps.sum()) <= max(MARGIN * len(gaps), np.linalg.norm(gaps)):
        return Comparison("about the same", against, len(gaps), *means)
    return Comparison("better" if gaps.sum() > 0 else "worse", against, len(gaps), *means)


def _marks(examples: Sequence[Example], probability: Floats) -> dict[str, float]:
    """For each story, the share of its articles that were judged rightly. An unscored one is wrong."""
    right = defaultdict(list)
    for example, found in zip(examples, probability, strict=True):
        is_right = found >= 0.5 if example.story.label == "fake" else found < 0.5
        right[story_hash(example.story)].append(is_right)
    return {story: float(np.mean(each)) for story, each in right.items()}


def _measured(examples: Sequence[Example], probability: Floats) -> dict[str, float]:
    fake = is_fake(examples)
    found = {name: round(value, 4) for name, value in scores(fake, probability.astype(float)).items()}
    return {"stories": len(fake), "fake": int(fake.sum()), "accuracy": found["accuracy"], "auc": found["auc"]}


def _mainstream_flagged(fitted: Fitted, text: TextScorer) -> float:
    """The share that retraining could flag, had each article the worst text score that is still cleared."""
    likeness = fitted.mainstream_likeness
    content = np.full(len(likeness.false), text.clear_threshold)
    unrated = [Evidence()] * len(content)
    terms = fitted.model.article_terms(unrated, wording_features(content, likeness), likeness)
    wording = content + terms["local_content"]
    return round(float(np.mean(wording > max(text.flag_threshold, CONFIDENT_WORDING))), 4)


def _part(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    return lambda done, message: progress(start + (end - start) * done, prefix + message)


def _too_few(fake: int, real: int) -> str:
    need = f"Retraining needs at least {MIN_OF_EACH_LABEL} false and {MIN_OF_EACH_LABEL} real stories"
    if bool(fake) != bool(real):
        return f"{need}, but all {fake + real:,} labels are of one class: {'false' if fake else 'real'}."
    return f"Too few labels. {need}; there are {fake:,} and {real:,}."


def _hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """The same fifth every time, unless it lacks a label; then the next fifth that has both, or none."""
    fifths = [int(story_hash(example.story), 16) % HELD_OUT_ONE_IN for example in examples]
    for held in range(HELD_OUT_ONE_IN):
        sides: tuple[list[Example], list[Example]] = [], []
        for example, fifth in zip(examples, fifths, strict=True):
            sides[fifth == held].append(example)
        if all(np.bincount(is_fake(side), minlength=2).min() >= MIN_HELD_OUT for side in sides):
            return sides
    return list(examples), []
