"""Calls to X, each paid for in advance out of the day's budget."""

import logging
import time
from typing import Any

import requests
import tweepy
from urllib3.exceptions import ConnectTimeoutError

from server.collectors.base import Context, Json
from server.collectors.faults import fault_for

# At DEBUG it writes the bearer token to the log.
logging.getLogger("tweepy.client").disabled = True

ARCHIVE_CALLS = ("search_all_tweets", "get_all_tweets_count")
ARCHIVE_GAP = 1.05  # the archive takes one request a second


class _Session(requests.Session):
    """Tweepy has a fixed host and no time-out."""

    def __init__(self, base_url: str, timeout: float) -> None:
        super().__init__()
        self._base_url, self._timeout = base_url, timeout

    def request(self, method: str, url: str, **options: Any) -> requests.Response:  # type: ignore[override]
        url = self._base_url + url.removeprefix("https://api.twitter.com")
        options["auth"] = lambda request: request  # or a .netrc entry would replace the token
        return super().request(method, url, timeout=self._timeout, allow_redirects=False, **options)


class XClient:
    def __init__(self, context: Context) -> None:
        settings = context.settings
        token = settings.x_bearer_token and settings.x_bearer_token.get_secret_value()
        self._tweepy = tweepy.Client(token, return_type=dict)
        self._tweepy.session = _Session(settings.x_url, settings.collect_timeout)
        self._budget = context.budget
        self._next_turn: dict[str, float] = {}

    def ask(self, call: str, price: int, most: int | None, **params: Any) -> Json:
        """Call a tweepy method that returns at most `most` items at `price` each; None is a flat price."""
        reserved = price * (most or 1)
        self._budget.reserve(reserved)
        time.sleep(max(self._next_turn.get(call, 0) - time.monotonic(), 0))
        try:
            reply = getattr(self._tweepy, call)(**{k: v for k, v in params.items() if v is not None})
        except tweepy.HTTPException as error:
            self._budget.refund(reserved)
            raise fault_for("X", error.response.status_code, error.response.headers) from None
        except ValueError:
            raise fault_for("X", 200, {}) from None
        except requests.RequestException as error:
            # A request that left this machine may have been billed although no reply came.
            if _never_connected(error):
                self._budget.refund(reserved)
            raise fault_for("X", None, {}) from None
        finally:
            if call in ARCHIVE_CALLS:
                self._next_turn[call] = time.monotonic() + ARCHIVE_GAP
        if not isinstance(reply, dict):
            raise fault_for("X", 200, {})
        if most is not None:
            data = reply.get("data") or []
            self._budget.refund(reserved - price * (len(data) if isinstance(data, list) else 1))
        return reply

    def close(self) -> None:
        self._tweepy.session.close()


def _never_connected(error: requests.RequestException) -> bool:
    return isinstance(getattr(error.args[0] if error.args else None, "reason", None), ConnectTimeoutError)
