"""When to try a platform again, and when to give up."""

import logging
from collections.abc import Callable
from time import time

from ml.support.errors import InputError
from server.collectors.faults import MALFORMED, CapReached, PlatformError, RateLimited, Unavailable
from server.collectors.progress import Progress

RETRY_SECONDS = (1, 3, 10)
MAX_RATE_LIMITS = 12

log = logging.getLogger(__name__)


def attempt(work: Callable[[], None], title: str, state: Progress) -> float | None:
    """Do the work if it is due. Returns the time to come back, or None once it has ended.

    A fault that ended it is left in `state["error"]`, and the reason for a pause in `state["waiting"]`.
    """
    if state.get("ended"):
        return None
    if state.get("due", 0) > time():
        return float(state["due"])
    try:
        work()
    except PlatformError as fault:
        if (seconds := _pause(fault, state)) is not None:
            state.update({"due": time() + seconds, "waiting": str(fault)})
            return float(state["due"])
        state.update({"error": str(fault), "capped": isinstance(fault, CapReached)})
    except InputError as error:
        state["error"] = str(error)
    except MALFORMED as error:
        # The error's text may hold a post.
        log.warning("Could not read a reply from %s: %s", title, type(error).__name__)
        state["error"] = f"{title} sent a reply that could not be read."
    state["ended"] = True
    return None


def _pause(fault: PlatformError, state: Progress) -> float | None:
    if isinstance(fault, RateLimited):
        state["limits"] = state.get("limits", 0) + 1
        return fault.seconds if state["limits"] <= MAX_RATE_LIMITS else None
    if isinstance(fault, Unavailable):
        state["faults"] = state.get("faults", 0) + 1
        return RETRY_SECONDS[state["faults"] - 1] if state["faults"] <= len(RETRY_SECONDS) else None
    return None
