"""The order of Watch's list: by how much a result asks for attention, and then by growth and risk."""

from enum import IntEnum
from math import log2

from ml.schema.reasons import kind_of
from ml.schema.results import Result
from ml.verdict.rules.alerts import deserves_alert

HALF_LIFE = 1_200  # seconds in which a post's weight halves, so that growth counts for more than reach
TIER_WIDTH = 1e9  # more than any heat, so that no crowd lifts a story out of its tier
_LEAST_RISK = 0.05


class Tier(IntEnum):
    """These numbers are stored."""

    UNLISTED = 0
    CLEARED = 10
    UNVERIFIED = 20
    NOT_CHECKED = 30
    SATIRE = 40
    AT_STAKE = 50
    UNCLEAR = 60
    UNCLEAR_AND_AT_STAKE = 70
    FLAGGED_ON_WORDING = 80
    FLAGGED = 90
    ALERT = 100


def tier_of(result: Result) -> Tier:
    is_flagged = result.verdict == "likely_false"
    if not (_may_be_an_article(result) or (is_flagged and result.ground == "ruling")):
        return Tier.UNLISTED
    if deserves_alert(result):
        return Tier.ALERT
    if is_flagged:
        return Tier.FLAGGED_ON_WORDING if result.ground == "wording" else Tier.FLAGGED
    if result.verdict == "unclear":
        return Tier.UNCLEAR_AND_AT_STAKE if result.stake else Tier.UNCLEAR
    if result.stake:
        return Tier.AT_STAKE
    if result.verdict == "no_warning":
        return Tier.CLEARED if result.tone == "good" else Tier.UNVERIFIED
    return Tier.SATIRE if result.verdict == "satire" else Tier.NOT_CHECKED


def _may_be_an_article(result: Result) -> bool:
    """Most links on a stream are videos, shops and the like. The page itself says so, whatever its site."""
    is_media = result.origin in ("picture", "recording", "video_link")
    return not is_media and not (result.reason_code and kind_of(result.reason_code) == "not_article")


def heat_of(posts: float, at: float) -> float:
    """The log of the posts' weight. Weights all halve at one pace, so stored heats stay comparable."""
    return at / HALF_LIFE + log2(posts)


def combined(heat: float, other: float) -> float:
    high, low = (heat, other) if heat > other else (other, heat)
    return high + log2(1 + 2 ** (low - high))


def rank(tier: int, heat: float, risk: float | None) -> float:
    return tier * TIER_WIDTH + heat + log2(max(0.5 if risk is None else risk, _LEAST_RISK))
