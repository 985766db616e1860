"""Whether a report confirms a claim in its own voice, disputes it, or only mentions it.

The entailment model says whether the two have the same content, but it lets "Report: Castro has died" entail
his death. So a second classifier reads the report's voice from the words and the meaning that it adds to the
claim, and a small network weighs both. `ml.research.coverage.stances` fits them.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args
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
# "suggests" is shown as "mentions". It clears nothing, but is reason enough not to accuse.
Reading = ReportStance | Literal["suggests"]
STANCES: tuple[ReportStance, ...] = get_args(ReportStance)

WEIGHTS = Path(__file__).with_name("stances.safetensors")
WORD_BUCKETS = 2**15
_SURE, _FAIRLY_SURE, _LIKELY = 0.92, 0.7, 0.5  # chances that it confirms
_ENTAILED, _CONTRADICTED = 0.9, 0.5  # by the plain model
_DISPUTES = 0.8
_CLOSER = 0.1  # the cosine by which a summary must beat its headline to be read instead
_TOKEN = re.compile(r"""[^\s?:,.'"‘’“”¿؟-]+|[?:,¿؟'"‘“]""")


def report_stances(models: Models | None, pairs: Sequence[tuple[Report, str]]) -> list[Reading]:
    """For each report and claim."""
    if models is None or not pairs:
        return ["mentions"] * len(pairs)
    titles = [(one_line(report.title), claim) for report, claim in pairs]
    summaries = [(one_line(report.summary or report.title), claim) for report, claim in pairs]
    texts = list({text for pair in titles + summaries for text in pair})
    vectors = dict(zip(texts, models.encode(texts), strict=True))
    title_voices, summary_voices = (_voices(some, vectors) for some in (titles, summaries))
    # A headline that doubts or denies a claim is not outweighed by a summary that spells it out.
    by_summary = [
        voice.argmax() == 0 and (vectors[summary] - vectors[title]) @ vectors[claim] > _CLOSER
        for (title, claim), (summary, _), voice in zip(titles, summaries, title_voices, strict=True)
    ]
    read = [summaries[row] if chosen else titles[row] for row, chosen in enumerate(by_summary)]
    voices = np.where(np.array(by_summary)[:, None], summary_voices, title_voices)
    features = features_of(models, read)
    chances, plain = _chances(features, voices), softmax(features.meaning[:, :3])
    chances[[_names_none_of(*pair) for pair in read]] = 0
    is_taken_back = softmax(summary_voices)[:, 1] >= _DISPUTES
    chances[is_taken_back | [not report.is_reporting for report, _ in pairs], 0] = 0
    return [_reading(*row) for row in np.hstack([chances[:, :2], plain[:, ::2]]).tolist()]


def _reading(confirms: float, disputes: float, entailed: float, contradicted: float) -> Reading:
    if disputes >= _DISPUTES:
        return "disputes"
    if confirms < _LIKELY or contradicted >= _CONTRADICTED:
        return "mentions"
    return "confirms" if confirms >= (_FAIRLY_SURE if entailed >= _ENTAILED else _SURE) else "suggests"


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


def _voices(pairs: Sequence[tuple[str, str]], vectors: dict[str, Floats]) -> Floats:
    """The logits of asserting, denying and hedging."""
    words = _weights()["voice.words"]
    meanings = np.array([added_meaning(vectors[report], vectors[claim]) for report, claim in pairs])
    logits: Floats = _layer("voice", meanings) + [words[added_words(*pair)].sum(axis=0) for pair in pairs]
    return logits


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
