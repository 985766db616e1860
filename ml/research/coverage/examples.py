"""Labelled pairs of a report and a claim: real headlines, and invented changes for what those lack."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from ml.claims.coverage.reports import headline_and_summary
from ml.claims.coverage.stances import STANCES, ReportStance
from ml.claims.models.runtime import Models
from ml.claims.passages import one_line
from ml.research.claims.data import ClaimData
from ml.research.claims.examples import altered
from ml.research.coverage.data import mainstream, rows_of

_STANCES: dict[str, ReportStance] = {"repeats": "confirms", "denies": "disputes", "neutral": "mentions"}
NEWS_SEARCHED = 10_000  # the first half teaches, and the second is left for measuring
_SHORT = 110  # characters
_HAS_A_VOICE = re.compile(
    r"(?i)\b(?:sa(?:id|ys?)|claim|report|show|warn|tweet|not?\b|never|may|could|fake)|n't|[\"“?]"
)


class Example(NamedTuple):
    source: str
    report: str
    claim: str
    stance: ReportStance


def examples(corpora: Path, models: Models) -> list[Example]:
    data = ClaimData(corpora, held_out=False)
    rows = [
        row for row in rows_of(corpora, "claims/emergent/pairs.jsonl.gz") if not is_held_out(row["claim"])
    ]
    real = [
        Example("emergent", one_line(r["post"]), one_line(r["claim"]), _STANCES[r["stance"]]) for r in rows
    ]
    news = [
        headline_and_summary(r["title"], r.get("text", "")) for r in mainstream(corpora)[: NEWS_SEARCHED // 2]
    ]
    return [
        *real,
        *_other_stories(real, models),
        *_sound_news(news, models),
        *_framed(data, real),
        *_changed(data),
        *_events(),
    ]


def is_held_out(claim: str) -> bool:
    """A quarter of Emergent's claims are left for measuring."""
    return crc32(claim.encode()) % 100 < 25


def _other_stories(real: Sequence[Example], models: Models) -> Iterator[Example]:
    """Each claim with the nearest headlines that are about another claim."""
    claims = sorted({example.claim for example in real})
    cosines = models.encode(claims) @ models.encode([example.report for example in real]).T
    for claim, own in zip(claims, cosines, strict=True):
        others = [real[row].report for row in np.argsort(-own) if real[row].claim != claim]
        yield from (Example("other stories", report, claim, "mentions") for report in others[:3])


def _sound_news(news: Sequence[tuple[str, str]], models: Models) -> Iterator[Example]:
    """Sound reports seldom dispute each other, though the plain model finds that many contradict."""
    titles = [one_line(title) for title, _ in news]
    vectors = models.encode(titles)
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    pairs = [(titles[cosines[row].argmax()], titles[row]) for row in np.argsort(-cosines.max(axis=1))[:900]]
    for (report, claim), logits in zip(pairs, models.entail(pairs).logits, strict=True):
        if logits.argmax() != 0:
            yield Example("neighbouring news", report, claim, "mentions")
    # Nor does the denial of one story dispute its neighbour's headline or opening.
    chance, denials = random.Random(0), _table("frames")["en"]["disputes"]
    for row in np.argsort(-cosines.max(axis=1))[300:2_100:2]:
        near = titles[np.argsort(-cosines[row])[1]]
        claim = titles[row] if row % 3 else one_line(news[row][1]) or titles[row]
        yield Example("denials of other news", _put_in(chance.choice(denials), near), claim, "mentions")
    # A story's opening bears out its headline, where the plain model agrees.
    pairs = [(summary, title) for title, (_, summary) in zip(titles[:500], news, strict=False) if summary]
    for (report, claim), logits in zip(pairs, models.entail(pairs).logits, strict=True):
        if logits[0] > logits[1:].max() + 1 and "?" not in claim:
            yield Example("openings", report, claim, "confirms")


def _framed(data: ClaimData, real: Sequence[Example]) -> Iterator[Example]:
    """Half of the English ones frame a real headline, and the rest the claim itself."""
    chance, statements = random.Random(0), defaultdict(list)
    for pair in data.pairs("checkthat2025"):
        if pair.language != "en" and len(claim := one_line(pair.check.claim)) < _SHORT:
            statements[pair.language].append((claim, claim))
    reworded = [(example.report, example.claim) for example in real if example.stance == "confirms"]
    english = [one_line(check.statement) for check in data.own_checks() if check.publisher == "Snopes"]
    statements["en"] = (
        reworded + [(claim, claim) for claim in english if len(claim) < _SHORT][: len(reworded)]
    )
    by_language = _table("frames")
    for language, by_stance in by_language.items():
        for stance, frames in by_stance.items():
            for frame in frames:
                for said, claim in chance.sample(statements[language], 24 if stance == "confirms" else 9):
                    yield Example("framed", report := _put_in(frame, said), claim, stance)
                    # A claim that someone said a thing is confirmed by a report that they said it.
                    if stance != "confirms" and "?" not in frame and chance.random() < 0.1:
                        yield Example("both framed", report, _put_in(frame, claim), "confirms")


def _put_in(frame: str, statement: str) -> str:
    words = statement.rstrip(".").split()
    parts = [words] if frame.count("{}") == 1 else [words[:2], words[2:]]
    return frame.format(*map(" ".join, parts))


def _changed(data: ClaimData) -> Iterator[Example]:
    """A report of another name, another number or only a part confirms nothing. One that says more does."""
    by_kind = defaultdict(list)
    for kind, pair in altered(
        [check for check in data.own_checks() if len(check.statement) < _SHORT][:8_000]
    ):
        by_kind[kind].append(pair)
    for kind, pairs in by_kind.items():
        for pair in pairs[: 300 if kind in ("another name", "cut short") else 100]:
            claim = one_line(pair.check.statement)
            yield Example(kind, pair.text, claim, "disputes" if kind == "negated" else "mentions")
            if kind == "cut short":
                yield Example("says more", claim, pair.text, "confirms")


def _events() -> Iterator[Example]:
    """Each headline about the claim's subject, and then about another."""
    chance, table = random.Random(0), _table("events")
    for event in table["events"]:
        for stance in STANCES:
            for headline in event[stance] * 4:
                name, other = chance.sample(table["names"][event["about"]], 2)
                claim = _capitalised(chance.choice(event["claims"]).format(name))
                # Headlines drop articles, and often first names.
                short = name.split()[-1] if event["about"] == "person" and chance.random() < 0.3 else name
                yield Example(
                    "events", _capitalised(headline.format(short.removeprefix("the "))), claim, stance
                )
                if stance != "mentions" and chance.random() < (1 if event["about"] == "bank" else 0.4):
                    report = _capitalised(headline.format(other.removeprefix("the ")))
                    yield Example("events of others", report, claim, "mentions")


def voice_examples(corpora: Path, models: Models) -> list[Example]:
    """Plain statements beside a neighbouring one, bare and framed: a topic's own words are no voice."""
    checks = ClaimData(corpora, held_out=False).own_checks()
    statements = [one_line(check.statement) for check in checks if check.publisher == "Snopes"]
    statements = [text for text in statements if len(text) < 130 and not _HAS_A_VOICE.search(text)]
    vectors = models.encode(statements)
    neighbours = [statements[np.argsort(-(vectors @ vector))[1]] for vector in vectors]
    chance, frames, found = random.Random(0), _table("frames")["en"], []
    for statement, neighbour in zip(statements, neighbours, strict=True):
        stance = STANCES[chance.choice((1, 2, 2))]  # more are hedged than denied
        framed = _put_in(chance.choice(frames[stance]), statement)
        found += [
            Example("voice", statement.rstrip("."), neighbour, "confirms"),
            Example("voice", framed, neighbour, stance),
        ]
    return found


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
