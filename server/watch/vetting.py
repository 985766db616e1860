"""Asking Bluesky whether a story's first sharers may be shown. It learns which accounts were asked about."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from time import time

from server.collectors.base import parse_each
from server.collectors.bluesky_client import BlueskyClient
from server.collectors.bluesky_replies import parse_account
from server.collectors.faults import MALFORMED, PlatformError, RateLimited
from server.collectors.settings import load_settings
from server.database.connection import db, write_lock
from server.store.accounts import save_accounts
from server.watch import intake
from server.watch.events import Preference
from server.watch.hidden import hidden, note_vetted, unvetted
from server.watch.posts import first_posts, still_kept
from server.watch.settings import DAY

TRUSTED_FOR = 7 * DAY  # a change of mind meanwhile comes through the stream
_HALF_TRUSTED_FOR = 3_600  # when the profile could be read, but not the opt-out


class Vetter:
    def __init__(self, home: Path) -> None:
        self._client = BlueskyClient(load_settings(home), home)
        self._quiet_until = 0.0

    def vet_sharers(self, link: str) -> None:
        """Those whose profiles cannot be read stay unvetted. One that hides gives its place to the next."""
        with suppress(PlatformError, *MALFORMED):
            while time() > self._quiet_until and (keys := unvetted({p.account for p in first_posts(link)})):
                db.session.commit()
                try:
                    _vet(self._client, keys)
                except RateLimited as limit:
                    self._quiet_until = time() + limit.seconds


def _vet(client: BlueskyClient, keys: Collection[str]) -> None:
    dids = [key.removeprefix("bluesky:") for key in keys]

    def has_opted_out(did: str) -> bool | None:
        with suppress(PlatformError, *MALFORMED):
            return client.has_opted_out(did)
        return None

    reply = client.ask("app.bsky.actor.getProfiles", actors=dids)
    read = parse_each(
        lambda profile: (f"bluesky:{profile['did']}", parse_account(profile)), reply["profiles"]
    )
    profiles = {key: profile for key, profile in read if key in keys}
    with ThreadPoolExecutor(len(dids)) as pool:
        opt_outs = dict(zip(keys, pool.map(has_opted_out, dids), strict=True))

    write_lock()
    intake.take(
        [Preference(key, "hides_from_visitors", True) for key, shown in profiles.items() if shown is None]
        + [Preference(key, "opts_out", True) for key in keys if opt_outs[key]]
    )
    note_vetted([key for key in keys if opt_outs[key] is not None], time() + TRUSTED_FOR)
    note_vetted([key for key in keys if opt_outs[key] is None], time() + _HALF_TRUSTED_FOR)
    shown = still_kept(keys) - hidden(keys)
    save_accounts([profile for key, profile in profiles.items() if profile and key in shown], time())
    db.session.commit()
