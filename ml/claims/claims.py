"""When a text repeats a checked claim, when it may, and when a check is merely related."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from ml.claims import details, stance
from ml.claims.factchecks.ratings import is_about_a_picture, ruling_of
from ml.claims.pairs import Pair
from ml.claims.search import FOR_HEADLINE, FOR_LEAD, FOR_POST, Effort, Hit, Search
from ml.claims.words import MAX_QUERY_CHARS, sentences, year_of_byline
from ml.inputs.messages import without_covering_lines
from ml.inputs.readable import NOT_ENGLISH, why_unreadable

Match = Literal["repeats_claim", "same_subject", "related"]

# Log-odds. A chatty post wanders from its claim, where a headline or a news sentence says it outright.
SHOWN, SHOWN_FOR_CHAT = -1.05, -2.4
_POSSIBLE, _LIKELY, _SURE = -1.4, 0.0, 2.0
_LEAST_MEANING, _NEAR_MEANING, _OTHER_WORDS, _CLOSE_MEANING, _SAME_MEANING = (
    0.42,
    0.55,
    0.66,
    0.72,
    0.88,
)  # cosines
_SOME, _HALF = 0.35, 0.5  # shares of a text's words
_CLOSE_RIVAL = 1.0
_STALE = timedelta(days=365)
_LEAD_CHARS, _SHORTEST_LEAD = 400, 40
_ROOM_TO_WANDER = 20  # words
_PICTURE = re.compile(r"(?i)\b(?:photo|pic|image|video|clip|footage|watch|screenshot)|//t\.co/")
_EMBEDDED = re.compile(r"\(@\w+\)")
_CHAT = re.compile(r"!|(?<!\w)[#@][^\W\d]|\bBREAKING\b|[\u2600-\u27bf\U0001f300-\U0001faff]")


class Claimant(NamedTuple):
    """A text that may make a claim."""

    title: str
    text: str
    is_message: bool = False
    may_only_quote: bool = False  # as a fact-checker or a well-rated site does
    published: date | None = None


def matches(
    search: Search, claimants: Sequence[Claimant], may_decide: Callable[[int], bool]
) -> list[dict[int, Match]]:
    """For each text, the ids of the checks to show, best first."""
    asked = [_passages(claimant) for claimant in claimants]
    hits = iter(search.hits([passage for passages in asked for passage in passages]))
    return [
        _judged(search, claimant, [hit for _ in passages for hit in next(hits)], may_decide)
        for claimant, passages in zip(claimants, asked, strict=True)
    ]


def _passages(claimant: Claimant) -> list[tuple[str, Effort]]:
    """A post whole; of an article, its headline and its leading sentence."""
    title, text = claimant.title, claimant.text
    if claimant.is_message or (not title and len(text) <= MAX_QUERY_CHARS):
        return [(without_covering_lines(f"{title}\n{text}"[: 2 * MAX_QUERY_CHARS]), FOR_POST)]
    opening = text[: 2 * _LEAD_CHARS] if title else without_covering_lines(text[: 2 * _LEAD_CHARS])
    lines = sentences(opening.removeprefix(title)[:_LEAD_CHARS])
    leads = lines[:2] if lines and (not title or len(lines[0]) < _SHORTEST_LEAD) else lines[:1]
    if not title:
        return [(lead, FOR_HEADLINE) for lead in leads]
    return [(title, FOR_HEADLINE), *((lead, FOR_LEAD) for lead in leads if not claimant.may_only_quote)]


def _judged(
    search: Search, claimant: Claimant, hits: list[Hit], may_decide: Callable[[int], bool]
) -> dict[int, Match]:
    if not hits:
        return {}
    message = f"{claimant.title} {claimant.text}" if claimant.is_message else ""
    is_embedded = bool(_EMBEDDED.search(message))
    is_chatty = bool(_CHAT.search(message))
    wanders = is_chatty and len(message.split()) > _ROOM_TO_WANDER
    least = SHOWN_FOR_CHAT if is_chatty else SHOWN if claimant.is_message else _LIKELY
    shown = sorted((hit for hit in hits if hit.log_odds >= least), key=lambda hit: -hit.log_odds)
    trusted = [hit for hit in shown if may_decide(hit.id)]
    leaders = [hit for hit in trusted if hit.log_odds > trusted[0].log_odds - _CLOSE_RIVAL]
    agreed = len({ruling_of(hit.pair.check.rating) for hit in leaders} - {None}) <= 1
    if len(leaders) > 1 and not leaders[0].pair.word_for_word:
        # A name that was changed in one check's claim is still changed, however loosely another words it.
        agreed &= not any(details.is_altered(hit.pair.passage, hit.pair.claim) for hit in leaders)
    found: dict[int, Match] = {}
    for hit in shown:
        match: Match = "related"
        if hit in leaders and not claimant.may_only_quote:
            is_near = (
                hit.pair.word_for_word
                or _is_near_prose(hit, claimant.is_message)
                or (wanders and _is_near_chat(hit))
                or (is_embedded and _is_near_embedded(hit))
            )
            if is_near and agreed and _repeats(claimant, hit.pair, search):
                match = "repeats_claim"
            elif is_near or (claimant.is_message and hit.log_odds >= _LIKELY):
                match = "same_subject"
        found.setdefault(hit.id, match)
    return found


def _is_near_chat(hit: Hit) -> bool:
    """Its author's own remarks dilute the claim. But news has hashtags too, so the match must be strong."""
    return hit.log_odds >= _SURE and hit.features["predicate_share"] >= _SOME


def _is_near_embedded(hit: Hit) -> bool:
    """A post that was copied with its byline was picked out by someone, and may have lost its picture.

    Sharing a claim's names is still not enough: it must also have some of what is said of them.
    """
    meaning, predicate = hit.features.get("passage_meaning"), hit.features["predicate_share"]
    if hit.log_odds < _LIKELY and hit.pair.shared_words <= 2:
        return False
    if hit.log_odds < _POSSIBLE:
        return (meaning or 0) >= _NEAR_MEANING and predicate >= _SOME
    if not predicate:
        return hit.log_odds >= (_SURE if (meaning or 0) < _OTHER_WORDS else _LIKELY)
    return meaning is None or meaning >= _LEAST_MEANING


def _is_near_prose(hit: Hit, is_message: bool) -> bool:
    """News tells of the same people as a hoax does, so the sentence must say the claim and little else."""
    meaning = hit.features.get("passage_meaning")
    says_little_else = hit.features["passage_share"] >= _HALF
    is_close = says_little_else if meaning is None else meaning >= _CLOSE_MEANING
    is_sure = hit.log_odds >= _SURE and hit.features["predicate_share"] >= _SOME
    if is_message and is_sure and is_close and says_little_else:
        return True
    if hit.log_odds < _LIKELY:
        return False
    return (hit.pair.says_it_outright and (is_close or says_little_else)) or (meaning or 0) >= _SAME_MEANING


def _repeats(claimant: Claimant, pair: Pair, search: Search) -> bool:
    if not pair.is_asserted:
        return False
    if not claimant.is_message and stance.argues_against(claimant.title, claimant.text, pair.claim):
        return False
    if why_unreadable("", f"{pair.claim} {pair.query.text}") == NOT_ENGLISH:
        return claimant.is_message and pair.is_whole_text  # a denial in another language would go unseen
    if pair.word_for_word and (
        pair.is_whole_text or not details.tells_only_the_event(pair.claim, pair.claim)
    ):
        return True
    if is_about_a_picture(pair.check.rating) and not _PICTURE.search(f"{claimant.title} {claimant.text}"):
        return False
    return not (_may_have_come_true(claimant, pair) or pair.differs(search.encoder()))


def _may_have_come_true(claimant: Claimant, pair: Pair) -> bool:
    """People whose deaths were hoaxes do die in the end, so such news with no date is taken for today's."""
    written, checked = claimant.published, pair.check.date
    if written is None and details.tells_only_the_event(pair.query.text, pair.claim):
        year = year_of_byline(claimant.text[-MAX_QUERY_CHARS:])
        written = date(year, 1, 1) if year else date.today()
    return bool(written and checked and checked < (written - _STALE).isoformat())
