"""What Watch is doing, in words."""

from collections.abc import Iterator
from datetime import UTC, datetime
from time import time

from sqlalchemy import func, select

from ml.schema.display import counted
from ml.schema.watch import Connection, Gap, WatchStatus
from server.database.connection import db
from server.database.tables.watch import WatchGap, WatchLink, WatchState, WatchStory
from server.evidence.ratings.lookup import current_ratings
from server.settings import current_settings
from server.watch import gaps, lease, state, storage_faults
from server.watch.settings import DAY, WatchSettings, watch_settings
from server.watch.sources import configured

_UP_TO_DATE = 10  # seconds


def statement(settings: WatchSettings, with_stream: bool = True) -> list[str]:
    """What the owner agrees to by turning Watch on."""
    download = (
        f"Watch downloads every public Bluesky post and repost from {settings.jetstream_url.host}. "
        "That is about 2.5 GB a day, before the pages that it opens, so avoid a metered connection."
    )
    return [
        download if with_stream else "Watch reads only the sources that you add, and not Bluesky's stream.",
        "It opens each link that three accounts have posted, as the site's robots.txt allows. It asks "
        "Bluesky, its directory and each account's own server whether a sharer may be shown. They all see "
        "this server's address, as do the feeds and Mastodon servers that you add.",
        "It stores other people's public posts: the account and time of each link's first ten, and each "
        "account's links to rated sites. Nobody is named, quoted or badged until Bluesky confirms that they "
        "neither hide from logged-out visitors nor opt out of recommendations. Deleted posts are removed.",
        f"Links that do not spread are forgotten after two days, and the rest after "
        f"{settings.watch_keep_days:g} days unless you label them. It uses at most "
        f"{size_in_words(settings.disk_cap)} of disk.",
    ]


def size_in_words(size: int) -> str:
    return f"{size / 1e9:.3g} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def _span(seconds: float) -> str:
    units = (("day", DAY), ("hour", 3_600), ("minute", 60))
    name, length = next((unit for unit in units if seconds >= 2 * unit[1]), ("second", 1))
    return counted(round(seconds / length), name)


def _connection(now: WatchState | None) -> tuple[Connection, str]:
    if now is None or not now.on:
        return "off", "Watch is off."
    if storage_faults.is_recent(home := current_settings().home):
        return "cannot_write", (
            "Watch is reading nothing, because it cannot write to its database. The disk is probably full: "
            f"free some space for {'the database' if current_settings().database_url else home}."
        )
    if not lease.is_held(now):
        return "no_server", "Watch is on, but not connected: it is waiting for a server to pick it up."
    if not now.with_stream:
        return "no_stream", "Watch is reading the sources that you added, without Bluesky's stream."
    if not now.connected:
        behind = f" It is {_span(max(time() - now.stream_time, 0))} behind." if now.stream_time else ""
        if now.error:
            return "connecting", f"Not connected to Bluesky's stream. {now.error} Watch keeps trying.{behind}"
        return "connecting", f"Connecting to Bluesky's stream.{behind}"
    if now.behind > _UP_TO_DATE:
        return "connected", f"Connected to Bluesky's stream, and {_span(now.behind)} behind."
    return "connected", "Connected to Bluesky's stream, and up to date."


def _warnings(now: WatchState | None, settings: WatchSettings) -> Iterator[str]:
    if now and now.webhook_error and settings.watch_webhook_url:
        yield f"The last alert did not reach the webhook. {now.webhook_error} Each is tried again for a day."
    if now and now.on and now.connected and now.clock_error:
        way = "ahead" if now.clock_error > 0 else "behind"
        yield f"This machine's clock is {_span(abs(now.clock_error))} {way}, so Watch goes by the stream's."


def _gap(gap: WatchGap) -> Gap:
    start, end = (datetime.fromtimestamp(seconds, UTC) for seconds in (gap.start, gap.end))
    summary = (
        f"There is a gap of {_span(gap.end - gap.start)} up to {end:%Y-%m-%d %H:%M} UTC, which the stream "
        "could not replay. Stories from around then may have had earlier posts."
    )
    return Gap(start=start, end=end, summary=summary)


def watch_status() -> WatchStatus:
    now, settings = state.current(), watch_settings()
    connection, summary = _connection(now)
    waiting = select(func.count()).select_from(WatchLink).where(WatchLink.due_at <= time())
    stale = select(func.count()).select_from(WatchStory).where(WatchStory.stale.is_not(None))
    with_stream = now is None or now.with_stream
    status = WatchStatus(
        on=connection != "off",
        connection=connection,
        summary=summary,
        with_stream=with_stream,
        statement=statement(settings, with_stream),
        warnings=list(_warnings(now, settings)),
        waiting=(db.session.scalar(waiting) or 0) + (db.session.scalar(stale) or 0),
        gaps=list(map(_gap, gaps.newest_first())),
        sources=configured.listed(),
        has_ratings=bool(current_ratings().lists),
        disk_cap_bytes=settings.disk_cap,
    )
    if now:
        status.events, status.malformed, status.disk_bytes = now.events, now.malformed, now.bytes_used
        if now.stream_time and connection in ("connecting", "connected"):
            status.behind_seconds = round(now.behind if now.connected else time() - now.stream_time, 1)
    return status
