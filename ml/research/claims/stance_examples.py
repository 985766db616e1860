"""The pairs of a text and a claim from which the stance model learns. STANCES.md defines their labels."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ml.claims.factchecks.published import digest
from ml.claims.passages import is_question, joined, one_line, passage_around, passages_of, sentences_of
from ml.inputs.language import detect_language
from ml.research.claims.alterations import altered
from ml.research.claims.data import ClaimData, Pair, is_held_out
from ml.research.claims.examples import news_as_posts, query, written

_FOLDER = Path(__file__).parent
INVENTED = _FOLDER / "invented"
_PUT_FORWARD = ("asserts", "relays", "asks")
# What the corpora's own stances leave open.
_OF_TWEETS = {
    "repeats": _PUT_FORWARD,
    "neutral": ("discusses", "partial", "unrelated"),
    "denies": ("denies",),
}
_OF_HEADLINES = {"neutral": ("relays", "asks", "discusses"), "denies": ("denies",)}
_OF_FRAMES = {"repeats": _PUT_FORWARD, "mentions": ("discusses",), "denies": ("denies",)}
_OF_ALTERATIONS = {
    "another name": ("unrelated", "partial", "denies"),
    "another number": ("partial", "denies"),
    "negated": ("denies",),
    "fewer": ("partial",),
    "cut short": ("partial",),
}
_EACH_FRAME, _EACH_REMARK, _EACH_ALTERATION = 3, 2, 110
_NEWS, _SHORT, _QUESTIONS = 3_200, 140, 600
_SURROUNDED, _FILLER_NEWS = 3_000, 1_500
_QUESTION_FRAMES: dict[str | None, tuple[str, ...]] = {
    "en": ("Is it true that {}?", "{}. Is that right?", "So {}, really?", "Does anyone know whether {}?"),
    "es": ("¿Es verdad que {}?",),
    "pt": ("É verdade que {}?",),
    "fr": ("Est-ce vrai que {} ?",),
}


class Example(NamedTuple):
    source: str
    text: str
    claim: str
    labels: tuple[str, ...]  # any of these may be the right one


def stance_examples(data: ClaimData) -> list[Example]:
    invented = list(invented_in(INVENTED))
    return [
        *_model_labelled(data),
        *_labelled_by_people(data),
        *invented,
        *_as_questions(invented),
        *_framed(data),
        *_with_remarks(data),
        *_altered(data),
    ]


def strict_examples() -> list[Example]:
    """Reports and questions that differ from their claim in one decisive word."""
    return list(invented_in(INVENTED / "strict"))


def among_other_sentences(examples: Sequence[Example], data: ClaimData) -> Iterator[Example]:
    """Short texts inside news or posts on other matters. Most real long posts assert, which is no lesson."""
    chance, fillers = random.Random(0), defaultdict(list)
    texts = [
        *((post.language, post.text) for post in data.pairs("checkthat2025") if len(post.text) > 2 * _SHORT),
        *(("en", story.text[:1_500]) for story in data.news(english=True)[:_FILLER_NEWS]),
    ]
    for language, text in texts:
        if len(sentences := [one for one in sentences_of(text) if len(one) < _SHORT]) > 2:
            fillers[language].append(sentences)
    short = [
        example
        for example in examples
        if example.source not in ("real", "factgpt", "emergent", "questions")
        and len(example.text) < _SHORT
        and example.labels[0] not in ("relays", "asks")
    ]
    for example in chance.choices(short, [3 if "partial" in e.labels else 1 for e in short], k=_SURROUNDED):
        sentences = chance.choice(fillers.get(detect_language(example.text) or "") or fillers["en"])
        around = chance.sample(sentences, chance.randint(1, 3))
        around.insert(chance.randint(0, len(around)), example.text)
        yield example._replace(source="surrounded", text=joined(around))


def key_of(text: str) -> str:
    """How labels.tsv names a text, since the corpora may not be copied."""
    return digest(text)[:10]


def _model_labelled(data: ClaimData) -> Iterator[Example]:
    """Real texts, each beside the claims that search found for it."""
    posts = [*data.pairs("checkthat2025"), *data.pairs("factgpt"), *data.snopes_posts(), *data.debunks()]
    true = [check.statement for check in data.own_checks() if check.rating == "true"]
    searched = [*(post.text for post in posts), *true, *news_as_posts(data, _NEWS)]
    whole = [
        *(check.statement for check in data.checks),
        *(pair.text for pair in data.pairs("emergent")),
        *(story.title for story in data.news(english=True)),
    ]
    texts = [*map(one_line, whole), *(passage for text in searched for passage in _passages(text))]
    by_key = {key_of(text): text for text in texts}
    measured = {key_of(one_line(check.statement)) for check in data.checks if is_held_out(check.claim)}
    for line in (_FOLDER / "labels.tsv").read_text(encoding="utf-8").splitlines():
        text, claim, label = line.split("\t")
        is_found = text in by_key and claim in by_key  # a change to the sentence splitter loses some
        if is_found and (claim not in measured or label == "unrelated"):
            yield Example("real", by_key[text], by_key[claim], (label,))


def _passages(text: str) -> Iterator[str]:
    """Each that search may give the model to read."""
    sentences = query(text).sentences
    for run in [*passages_of(sentences), *(range(at, at + 1) for at in range(len(sentences)))]:
        around = passage_around(sentences, run)
        yield joined(sentences[around.start : around.stop])


def _labelled_by_people(data: ClaimData) -> Iterator[Example]:
    for name, labels in (("factgpt", _OF_TWEETS), ("emergent", _OF_HEADLINES)):
        for pair in data.pairs(name):
            if pair.stance in labels and (passage := next(_passages(pair.text), None)):
                yield Example(name, passage, one_line(pair.check.statement), labels[pair.stance])


def invented_in(folder: Path) -> Iterator[Example]:
    for path in sorted(folder.glob("*.txt")):
        for block in re.split(r"^= ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            claim, *lines = filter(None, block.splitlines())
            for label, text in (line.split(": ", 1) for line in lines):
                if sentences := sentences_of(text):
                    yield Example(path.stem, joined(sentences), one_line(claim), (label,))


def _as_questions(invented: Sequence[Example]) -> Iterator[Example]:
    """A question about a part of a claim, or about something else, does not ask about the claim."""
    chance = random.Random(0)
    labels = {"asserts": "asks", "partial": "partial", "unrelated": "unrelated"}
    statements = [e for e in invented if e.labels[0] in labels and re.fullmatch(r"[^.!?]{,90}\.?", e.text)]
    for example in chance.sample(statements, _QUESTIONS):
        frames = _QUESTION_FRAMES.get(detect_language(example.text), ())
        question = chance.choice(("{}?", *frames)).format(example.text.rstrip("."))
        yield Example("questions", question, example.claim, (labels[example.labels[0]],))


def _framed(data: ClaimData) -> Iterator[Example]:
    """Real claims inside invented words that deny, discuss or repeat them."""
    chance, claims = random.Random(0), _claims_by_language(data)
    for language, by_stance in tomllib.loads((_FOLDER / "frames.toml").read_text(encoding="utf-8")).items():
        for stance, frames in by_stance.items():
            for frame in frames:
                for claim in chance.sample(claims[language], _EACH_FRAME):
                    text = frame.format(claim.rstrip(".") + ("." if re.search(r"{} [A-Z¡]", frame) else ""))
                    labels = ("asks",) if frame.count("?") and stance == "repeats" else _OF_FRAMES[stance]
                    yield Example("framed", text, claim, labels)


def _with_remarks(data: ClaimData) -> Iterator[Example]:
    """A claim word for word, and a few words that take it back or do not."""
    chance, claims = random.Random(1), _claims_by_language(data)["en"]
    for labels, remarks in ((("denies",), written("disowning")), (_PUT_FORWARD, written("other"))):
        for remark in remarks * _EACH_REMARK:
            claim = chance.choice(claims)
            yield Example("remarks", joined([claim, remark]), claim, labels)


def _altered(data: ClaimData) -> Iterator[Example]:
    by_kind: dict[str, list[Pair]] = defaultdict(list)
    for kind, pair in altered([check for check in data.own_checks() if len(check.statement) < _SHORT]):
        by_kind[kind].append(pair)
    for kind, pairs in by_kind.items():
        for number, pair in enumerate(pairs[:_EACH_ALTERATION]):
            claim = one_line(pair.check.statement)
            yield Example("altered", pair.text, claim, _OF_ALTERATIONS[kind])
            if number % 2:  # or so much likeness would always mean a change
                text, claim = (claim, pair.text) if kind == "cut short" else (claim.rstrip("."), claim)
                yield Example("altered", text, claim, ("asserts",))


def _claims_by_language(data: ClaimData) -> dict[str, list[str]]:
    snopes = [Pair("", check, "", "en") for check in data.own_checks() if check.publisher == "Snopes"]
    claims = defaultdict(list)
    for pair in [*data.pairs("checkthat2025"), *snopes[:1_500]]:
        claim = one_line(pair.check.statement)
        if not is_question(claim) and (len(claim) < _SHORT or pair.language != "en"):
            claims[pair.language].append(claim)
    return claims
