"""The earliest posts on X for the fewest paid ones: counts show where they lie, and only those are bought."""

import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from math import inf
from typing import TYPE_CHECKING

from ml.inputs.urls import url_key
from ml.schema.inputs import DEFAULT_POSTS
from server.collectors import x_prices as prices
from server.collectors.base import Findings, Json, parse_each
from server.collectors.faults import PlatformError
from server.collectors.x_replies import POST_FIELDS, parse_post, renamed

if TYPE_CHECKING:
    from server.collectors.x_client import XClient

DAY = 86_400
RECENT = 7 * DAY - 600  # how far back recent search reaches, less a margin for slow clocks
FIRST_DAY = 1143331200  # of the archive: 26 March 2006
SMALLEST_PAGE = 10
CROWDED = 15  # a span with more posts is cut up before any is bought
MAX_STEPS_BACK = 36
MAX_POSTS = 100

Span = list[int]  # start and end in seconds, and the number of posts in [start, end)


def link_query(url: str) -> str:
    """X matches a link by its words, so a long one can be cut at a word's end to fit."""
    key = url_key(url).partition("#")[0]
    if len(key) > 450:
        key = re.sub(r"[^/?&=-]*$", "", key[:450])
    return f'url:"{key}" -is:retweet'


def _at(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def _seconds(stamp: str) -> int:
    return int(datetime.fromisoformat(stamp).timestamp())


def is_recent(seconds: float) -> bool:
    return seconds >= time.time() - RECENT


class LinkSearch:
    def __init__(self, client: "XClient", url: str, place: Json) -> None:
        self._client, self._query, self._place = client, link_query(url), place

    def batches(self) -> Iterator[Findings]:
        place = self._place
        if "spans" not in place:
            # An hour in hand keeps these spans within recent search while the job sleeps.
            horizon = int(time.time()) - RECENT + 3600
            place.update(spans=self._count(horizon, None, "hour"), horizon=horizon, steps=0, bought=0)
        self._look_further_back()
        spans: list[Span] = place["spans"]
        while spans:
            if place["bought"] >= MAX_POSTS:
                place["note"] = f"Stopped after {MAX_POSTS} search results, most of them about other links."
                return
            if spans[0][2] > CROWDED and spans[0][1] - spans[0][0] > 1 and not place.get("token"):
                spans[:1] = self._cut(spans[0])
            else:
                yield self._buy(spans)

    def _look_further_back(self) -> None:
        """Count month by month while there are posts. Past a gap, a search finds the next, free if empty."""
        place = self._place
        while place["horizon"] is not None:
            if place["steps"] >= MAX_STEPS_BACK:
                place.update(
                    horizon=None, note="The link has been shared for years; earlier posts may exist."
                )
                return
            try:
                end = place["horizon"] if place.get("busy") else self._last_post_before(place["horizon"])
                found = [] if end is None else self._count(max(end - 30 * DAY, FIRST_DAY), end, "hour")
            except PlatformError as error:
                if error.status != 403:
                    raise
                place["note"] = "This X token cannot search the archive, so only the last week was searched."
                end, found = None, []
            place["spans"][:0] = found
            horizon = end - 30 * DAY if end and end - 30 * DAY > FIRST_DAY else None
            place.update(horizon=horizon, busy=bool(found), steps=place["steps"] + 1)

    def _last_post_before(self, end: int) -> int | None:
        token = None
        for _ in range(5):  # the archive may send empty pages before a full one
            reply = self._search(FIRST_DAY, end, SMALLEST_PAGE, token)
            if reply.get("data"):
                return max(_seconds(tweet["created_at"]) for tweet in reply["data"]) + 1
            if not (token := reply.get("meta", {}).get("next_token")):
                break
        return None

    def _cut(self, span: Span) -> list[Span]:
        start, end, count = span
        if end - start > 60:
            return self._count(start, end, "minute")
        middle = (start + end) // 2
        before = sum(part[2] for part in self._count(start, middle, "minute"))
        return [half for half in ([start, middle, before], [middle, end, count - before]) if half[2] > 0]

    def _buy(self, spans: list[Span]) -> Findings:
        """The oldest spans that hold about ten posts, joined into one; it stays until its last page."""
        place = self._place
        while not place.get("token") and len(spans) > 1:
            count = spans[0][2] + spans[1][2]
            if spans[0][2] >= DEFAULT_POSTS or count > CROWDED:
                break
            spans[:2] = [[spans[0][0], spans[1][1], count]]
        start, end, count = spans[0]
        reply = self._search(start, end, min(max(count, SMALLEST_PAGE), MAX_POSTS), place.get("token"))
        place["bought"] += max(len(reply.get("data") or ()), 1)
        place["token"] = reply.get("meta", {}).get("next_token")
        if not place["token"]:
            del spans[0]
        return Findings(parse_each(parse_post, reply.get("data")), spans[0][0] if spans else inf)

    def _search(self, start: int, end: int, most: int, token: str | None) -> Json:
        return self._client.ask(
            "search_recent_tweets" if is_recent(start) else "search_all_tweets",
            prices.POST,
            most,
            query=self._query,
            start_time=_at(start),
            end_time=_at(end),
            max_results=most,
            next_token=token,
            tweet_fields=POST_FIELDS,
        )

    def _count(self, start: int, end: int | None, granularity: str) -> list[Span]:
        recent = is_recent(start)
        spans: list[Span] = []
        token = None
        while True:  # the daily cap bounds this: every page is paid for
            reply = self._client.ask(
                "get_recent_tweets_count" if recent else "get_all_tweets_count",
                prices.RECENT_COUNT if recent else prices.ARCHIVE_COUNT,
                None,
                query=self._query,
                start_time=_at(start),
                end_time=_at(end),
                granularity=granularity,
                next_token=token,
            )
            for bucket in reply.get("data") or ():
                if count := renamed(bucket, "tweet_count"):
                    bounds = max(_seconds(bucket["start"]), start), min(_seconds(bucket["end"]), end or 2**62)
                    spans.append([*bounds, int(count)])
            if not (token := reply.get("meta", {}).get("next_token")):
                return sorted(spans)
