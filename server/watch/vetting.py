"""Asking Bluesky whether accounts may be shown. Until it has said so, nobody is named, quoted or badged."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic, time

from cachetools import LRUCache
from flask import Flask
from sqlalchemy import func, select

from ml.schema.inputs import AccountInput
from server.collectors.base import parse_each
from server.collectors.bluesky_client import BlueskyClient
from server.collectors.bluesky_opt_outs import OptOuts
from server.collectors.bluesky_replies import parse_account
from server.collectors.faults import MALFORMED, PlatformError, RateLimited, Unavailable
from server.collectors.settings import load_settings
from server.database.connection import db, write_lock
from server.database.tables.accounts import Account, SeenLink
from server.database.tables.watch import WatchState
from server.reading.hosts import Pace
from server.store.accounts import save_accounts
from server.watch import intake, post_texts, state
from server.watch.events import AccountGone, Preference
from server.watch.posts import first_posts, still_kept
from server.watch.settings import DAY
from server.watch.visibility import due_for_vetting, hidden, note_vetted, unvetted

TRUSTED_FOR = 7 * DAY  # a change of mind meanwhile comes through the stream
PROFILES_PER_CALL = 25
_SECONDS_BETWEEN_CALLS = 0.125  # Bluesky takes about ten a second from one address
_LONGEST_WAIT_FOR_A_TURN = 5
_OPT_OUTS_AT_ONCE = 10
_LINKS_FOR_A_RECORD = 2  # four accounts in five are seen once, and one link says nothing of them
_LINKS_AT_ONCE = 2_000
_PAUSE_AFTER_A_FAULT = 5
_RETRY_SECONDS = (15, 1_800)  # the first time, and later


class Vetter:
    def __init__(self, app: Flask) -> None:
        server = app.config["SETTINGS"]
        settings = load_settings(server.home)
        self._client = BlueskyClient(settings, server.home)
        self._opt_outs = OptOuts(settings, server.allow_loopback_fetch, answers_kept_for=0)
        self._pace = app.extensions.setdefault("watch_vetting_pace", Pace())

    def vet_sharers(self, link: str) -> None:
        """One that hides gives its place among the first posts to the next, who is then vetted too."""
        asked: set[str] = set()
        with suppress(PlatformError):
            while keys := _to_ask_about({post.account for post in first_posts(link)}) - asked:
                asked |= keys
                profiles = self.vet(keys)
                write_lock()
                shown = still_kept(keys) - hidden(keys)
                save_accounts([profile for key, profile in profiles.items() if key in shown], time())
                db.session.commit()
            posts = first_posts(link)
            unnamed = unvetted({post.account for post in posts})
            db.session.commit()
            post_texts.fetch_missing(self._client, [post for post in posts if post.account not in unnamed])

    def vet(self, keys: Collection[str]) -> dict[str, AccountInput]:
        """The profiles of those that may be shown. What was kept of those that may not is deleted.

        An account whose opt-out cannot be read is neither, and stays unvetted.
        """
        db.session.commit()  # hold no transaction while waiting for the network
        listed, profiles = self._profiles(keys)
        public = {key: profile for key, profile in profiles.items() if profile}
        with ThreadPoolExecutor(_OPT_OUTS_AT_ONCE) as pool:
            opt_outs = dict(zip(public, pool.map(self._has_opted_out, public), strict=True))
        shown = {key: profile for key, profile in public.items() if opt_outs[key] is False}
        intake.take(
            [
                *(AccountGone(key) for key in keys if key not in listed),  # taken down or deactivated
                *(Preference(key, "hides_from_visitors", True) for key in profiles if key not in public),
                *(Preference(key, "opts_out", True) for key in public if opt_outs[key]),
            ]
        )
        write_lock()
        note_vetted(shown, state.corrected_time() + TRUSTED_FOR)
        db.session.commit()
        return shown

    def _profiles(self, keys: Collection[str]) -> tuple[set[str], dict[str, AccountInput | None]]:
        """The accounts that Bluesky lists, and the profiles that can be read; None for one that hides."""
        if not self._pace.wait(_SECONDS_BETWEEN_CALLS, _LONGEST_WAIT_FOR_A_TURN):
            raise Unavailable("Bluesky's rate limit was reached.")
        try:
            reply = self._client.ask(
                "app.bsky.actor.getProfiles", actors=[key.removeprefix("bluesky:") for key in keys]
            )
            views = {f"bluesky:{view['did']}": view for view in reply["profiles"]}
        except RateLimited as limit:
            self._pace.back_off(limit.seconds)
            raise
        except MALFORMED:
            raise Unavailable("Bluesky sent a reply that could not be read.") from None
        listed = views.keys() & set(keys)
        return listed, dict(parse_each(lambda key: (key, parse_account(views[key])), listed))

    def _has_opted_out(self, key: str) -> bool | None:
        with suppress(PlatformError):
            return self._opt_outs.has_opted_out(key.removeprefix("bluesky:"))
        return None


class RecordVetter:
    """Vets accounts as they gather a record, so that looking one up never has to ask Bluesky about it."""

    def __init__(self, app: Flask) -> None:
        self._vetter = Vetter(app)
        self._batch: set[str] = set()  # kept until Bluesky has answered for it
        self._retry_at: LRUCache[str, float] = LRUCache(1_000)  # for accounts whose opt-out could not be read
        self._paused_until = 0.0

    def step(self) -> None:
        if monotonic() < self._paused_until:
            return
        if not self._batch:
            self._batch = self._next_accounts()
            again = [key for key, at in self._retry_at.items() if at < monotonic()]
            self._batch.update(again[: PROFILES_PER_CALL - len(self._batch)])
        if not self._batch:
            return
        try:
            self._vetter.vet(self._batch)
        except PlatformError as error:
            self._paused_until = monotonic() + _PAUSE_AFTER_A_FAULT
            if isinstance(error, Unavailable | RateLimited):
                return
        unsettled = due_for_vetting(_with_records(self._batch))
        for key in self._batch:
            wait = _RETRY_SECONDS[self._retry_at.pop(key, None) is not None]
            if key in unsettled:
                self._retry_at[key] = monotonic() + wait
        self._batch = set()

    def _next_accounts(self) -> set[str]:
        """Reads on in `seen_links` until it has a batch of authors who are due."""
        position = select(WatchState.vetted_up_to).scalar_subquery()
        new = select(SeenLink.id, SeenLink.account).where(SeenLink.id > position).order_by(SeenLink.id)
        if db.session.execute(new.limit(1)).first() is None:
            return set()
        write_lock()
        authors = dict(db.session.execute(new.limit(_LINKS_AT_ONCE)).all())
        due = due_for_vetting(_with_records(set(authors.values()))) - self._retry_at.keys()
        batch, end = set[str](), None
        for link_id, account in authors.items():
            if account in due:
                if account not in batch and len(batch) == PROFILES_PER_CALL:
                    break
                batch.add(account)
            end = link_id
        state.change(vetted_up_to=end or WatchState.vetted_up_to)
        db.session.commit()
        return batch


def _to_ask_about(sharers: set[str]) -> set[str]:
    """No profile is kept of an account that was vetted for its record, and a card needs its handle."""
    from_bluesky = {key for key in sharers if key.startswith("bluesky:")}
    named = select(Account.key).where(Account.key.in_(from_bluesky), Account.handle.is_not(None))
    return due_for_vetting(sharers) | from_bluesky - set(db.session.scalars(named))


def _with_records(keys: Collection[str]) -> set[str]:
    counted = select(SeenLink.account).where(SeenLink.account.in_(keys)).group_by(SeenLink.account)
    return set(db.session.scalars(counted.having(func.count() >= _LINKS_FOR_A_RECORD))) if keys else set()
