"""What can go wrong on a platform. The messages are ours: a platform's own may quote a credential."""

import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

LONGEST_WAIT = 3600
USUAL_WAIT = 60
# What reading a reply of the wrong shape raises. It includes pydantic's errors.
MALFORMED = (KeyError, IndexError, TypeError, AttributeError, ValueError, OverflowError)


class PlatformError(Exception):
    """Asking again will not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Unavailable(PlatformError):
    """A time-out, a broken reply or a server fault: worth a few more tries."""


class RateLimited(PlatformError):
    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message, 429)
        self.seconds = seconds


class OptedOut(PlatformError):
    """The account has asked not to be shown or scored."""

    def __init__(self, message: str, account_id: str) -> None:
        super().__init__(message)
        self.account_id = account_id


class CapReached(PlatformError):
    """The request could take today's spending past the operator's cap, so it was not sent."""


def _seconds_to_reset(headers: Mapping[str, str]) -> float:
    lowered = {name.lower(): value for name, value in headers.items()}
    if lowered.get("retry-after", "").isdecimal():
        return float(lowered["retry-after"])
    for name in ("x-rate-limit-reset", "ratelimit-reset", "x-ratelimit-reset"):
        with suppress(KeyError, ValueError):
            reset = lowered[name]
            moment = float(reset) if reset.isdecimal() else datetime.fromisoformat(reset).timestamp()
            return moment - time.time()
    return USUAL_WAIT


def fault_for(title: str, status: int | None, headers: Mapping[str, str]) -> PlatformError:
    """The fault that an HTTP status stands for; None means that no reply came."""
    if status is None:
        return Unavailable(f"{title} did not answer.")
    if status == 429:
        seconds = min(max(_seconds_to_reset(headers), 0) + 1, LONGEST_WAIT)
        return RateLimited(f"{title}'s rate limit was reached.", seconds)
    if status < 300:
        return Unavailable(f"{title} sent a reply that could not be read.", status)
    if status >= 500 or status == 408:
        return Unavailable(f"{title} has a fault of its own (HTTP {status}).", status)
    reasons = {
        401: "asked for a login, or did not accept ours",
        402: "says that the prepaid credit is used up",
        403: "refused access",
    }
    return PlatformError(f"{title} {reasons.get(status, 'refused the request')} (HTTP {status}).", status)
