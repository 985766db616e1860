"""Whether a report confirms a claim in its own voice, disputes it, or only mentions it.

The entailment model says whether the two have the same content, but it lets "Report: Castro has died" entail
his death. So a second classifier reads the report's voice from the words and the meaning that it adds to the
claim, and a small network weighs both. `ml.research.coverage.stances` fits them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args
from zlib import crc32

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ml.claims.classifiers import softmax
from ml.claims.coverage.reports import Report
from ml.claims.models.runtime import Floats, Models
from ml.claims.overlap import Wording
from ml.claims.passages import one_line
from ml.claims.stances import Features, features_of

ReportStance = Literal["confirms", "disputes", "mentions"]
# The last two are shown as "mentions". "suggests" clears nothing, but is reason enough not to accuse.
Reading = ReportStance | Literal["suggests", "hedges"]
STANCES: tuple[ReportStance, ...] = get_args(ReportStance)

WEIGHTS = Path(__file__).with_name("stances.safetensors")
WORD_BUCKETS = 2**15
_SURE, _FAIRLY_SURE, _LIKELY = 0.88, 0.7, 0.35  # chances that it confirms
_ENTAILED, _NOT_RULED_OUT, _CONTRADICTED = 0.9, 0.2, 0.5  # by the plain model
_DISPUTES = 0.8
_HEDGED, _SAME_STORY = 0.5, 0.6  # the chance of that voice, and the cosine of headline and claim
_CLOSER = 0.1  # the cosine by which a summary must beat its headline to be read instead
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_TOKEN = re.compile(r"""[^\s?:,.'"‘’“”¿؟-]+|[?:,¿؟'"‘“]""")


class Question(NamedTuple):
    claim: str
    reports: Sequence[Report]  # nearest first
    most_read: int  # by the entailment model, which is the slow part
    least_closeness: float = -1.0  # the cosine of claim and headline below which a report is not read


def read_reports(models: Models | None, questions: Sequence[Question]) -> list[dict[Report, Reading]]:
    """The headlines' voices pick the reports that are worth reading. Without the models, all only mention."""
    answers: list[dict[Report, Reading]] = [dict.fromkeys(asked.reports, "mentions") for asked in questions]
    if models is None:
        return answers
    voices = _Voices(models)
    voices.prepare(
        text for asked in questions if asked.reports for text in (asked.claim, *map(_title, asked.reports))
    )
    chosen: list[list[Report]] = []
    for (claim, reports, most_read, least_closeness), answer in zip(questions, answers, strict=True):
        chances = {report: softmax(voices.logits(_title(report), claim)[None])[0] for report in reports}
        hedged = [report for report in reports if chances[report][2] > _HEDGED]
        answer |= {r: "hedges" for r in hedged if voices.cosine(_title(r), claim) >= _SAME_STORY}
        # Missing a denial would be worst, and a hedged headline seldom confirms.
        denying = [report for report in reports if chances[report][1] > _HEDGED][: most_read // 2]
        in_order = list(dict.fromkeys([*denying, *(r for r in reports if r not in hedged), *hedged]))
        close = [r for r in in_order if r in denying or voices.cosine(_title(r), claim) >= least_closeness]
        chosen.append(close[:most_read])
    pairs = [(report, asked.claim) for asked, some in zip(questions, chosen, strict=True) for report in some]
    scores = iter(_read(models, voices, pairs) if pairs else ())
    for asked, some, answer in zip(questions, chosen, answers, strict=True):
        readings = _readings([next(scores) for _ in some], asked.claim)
        answer |= {report: one for report, one in zip(some, readings, strict=True) if one != "mentions"}
    return answers


class _Scores(NamedTuple):
    confirms: float
    disputes: float
    entailed: float  # these two are the plain model's
    contradicted: float


class _Voices:
    def __init__(self, models: Models) -> None:
        self._models = models
        self._vectors: dict[str, Floats] = {}

    def prepare(self, texts: Iterable[str]) -> None:
        new = list(set(texts) - self._vectors.keys())
        self._vectors.update(zip(new, self._models.encode(new), strict=True))

    def cosine(self, text: str, claim: str) -> float:
        return float(self._vectors[text] @ self._vectors[claim])

    def logits(self, text: str, claim: str) -> Floats:
        """Of asserting, denying and hedging."""
        meaning = _layer("voice", added_meaning(self._vectors[text], self._vectors[claim]))
        logits: Floats = meaning + _weights()["voice.words"][added_words(text, claim)].sum(axis=0)
        return logits


def _title(report: Report) -> str:
    return one_line(report.title)


def _read(models: Models, voices: _Voices, pairs: Sequence[tuple[Report, str]]) -> list[_Scores]:
    summaries = [one_line(report.summary or report.title) for report, _ in pairs]
    voices.prepare(summaries)
    read, may_confirm = [], []
    for (report, claim), summary in zip(pairs, summaries, strict=True):
        title = _title(report)
        # A headline that doubts or denies a claim is not outweighed by a summary that spells it out.
        is_closer = voices.cosine(summary, claim) - voices.cosine(title, claim) > _CLOSER
        read.append((summary if is_closer and voices.logits(title, claim).argmax() == 0 else title, claim))
        is_taken_back = softmax(voices.logits(summary, claim)[None])[0, 1] >= _DISPUTES
        may_confirm.append(report.is_reporting and not is_taken_back)
    features = features_of(models, read)
    chances = _chances(features, np.array([voices.logits(*pair) for pair in read]))
    chances[[_names_none_of(*pair) for pair in read]] = 0
    chances[:, 0] *= may_confirm
    plain = softmax(features.meaning[:, :3])
    return [_Scores(*row) for row in np.hstack([chances[:, :2], plain[:, ::2]]).tolist()]


def _readings(scores: Sequence[_Scores], claim: str) -> list[Reading]:
    """Headlines leave details out, so the network lets "X dies" pass for "X died of a vaccine". Some report
    must therefore imply the whole claim, unless what they all leave out may be its date."""
    is_implied = any(one.entailed >= _NOT_RULED_OUT and one.confirms >= _LIKELY for one in scores)

    def reading(one: _Scores) -> Reading:
        if one.disputes >= _DISPUTES:
            return "disputes"
        if one.confirms < _LIKELY or one.contradicted >= _CONTRADICTED:
            return "mentions"
        if is_implied and one.confirms >= (_FAIRLY_SURE if one.entailed >= _ENTAILED else _SURE):
            return "confirms"
        return "suggests" if is_implied or _YEAR.search(claim) else "mentions"

    return [reading(one) for one in scores]


def added_words(report: str, claim: str) -> list[int]:
    """Small words and punctuation count too. What the claim also says is no part of the report's voice."""
    return sorted(
        {crc32(word.encode(errors="replace")) % WORD_BUCKETS for word in _words(report) - _words(claim)}
    )


def added_meaning(reports: Floats, claims: Floats) -> Floats:
    rest: Floats = reports - (reports * claims).sum(axis=-1, keepdims=True) * claims
    return rest


def plain_features(features: Features) -> Floats:
    return np.hstack([features.states, features.beside(features.states[:, :0])])


def _names_none_of(report: str, claim: str) -> bool:
    """The model lets "ECB cuts rates" entail that the Bank of England did."""
    said, claimed = Wording(report), Wording(claim)
    lacks_all = len(claimed.names) > 1 and claimed.names_not_in(said) == len(claimed.names)
    return lacks_all and not said.is_in_another_language_than(claimed)


def _words(text: str) -> set[str]:
    tokens = _TOKEN.findall(text.casefold()) or [""]
    label = {"label:"} if ":" in tokens[:3] else set()
    return {
        f"^{tokens[0]}",
        f"{tokens[-1]}$",
        *label,
        *(form for t in tokens for form in (t[:6], f"{t[:4]}*")),
    }


def _chances(features: Features, voices: Floats) -> Floats:
    content = _layer("content", plain_features(features))
    return softmax(
        _layer("output", np.maximum(_layer("hidden", features.beside(np.hstack([voices, content]))), 0))
    )


def _layer(name: str, rows: Floats) -> Floats:
    outputs: Floats = rows @ _weights()[name] + _weights()[f"{name}.bias"]
    return outputs


@cache
def _weights() -> dict[str, NDArray[Any]]:
    return safetensors.numpy.load_file(WEIGHTS)
