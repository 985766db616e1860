"""What is known of the accounts that shared a batch of stories, each story left out of their records."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import TypedDict

from ml.accounts.coordination import Coordination
from ml.accounts.credibility import Tally, assess, tally
from ml.accounts.engagements import Engagement, first_posts
from ml.accounts.history import ShareHistory
from ml.accounts.link_records import LinkRecord, link_record
from ml.inputs.urls import site_of
from ml.schema.results import Sharer
from ml.verdict.evidence import Evidence
from server.checking.accounts import KnownAccount, known_accounts
from server.store import histories, tallies
from server.store.keys import link_key

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class SharerEvidence(TypedDict):
    """Fields of `Evidence`."""

    window: Sequence[Engagement]
    tallies: Mapping[str, Tally]
    links: Mapping[str, LinkRecord]
    together: Sequence[Sequence[str]]


class Sharers:
    def __init__(self, windows: Sequence[Sequence[Engagement]], retrained: bool) -> None:
        keys = {engagement.account for window in windows for engagement in window}
        self.accounts: dict[str, KnownAccount] = known_accounts(keys)
        self._histories = histories.stored_histories(self.accounts, with_labelled=not retrained)
        for key, known in self.accounts.items():
            if known.seen:
                self._histories.setdefault(key, ShareHistory()).add_shares(known.seen, not retrained)
        self._coordination = Coordination(self._histories)
        self._assess = cache(lambda account, record, withheld: dict(assess(account, record, withheld)))

    def evidence(
        self, window: Sequence[Engagement], stories: Collection[str | None], url: str | None
    ) -> SharerEvidence:
        """`stories` are the stored ones that this article is part of."""
        known = {e.account: self.accounts[e.account] for e in window if e.account in self.accounts}
        if not known:
            return SharerEvidence(window=window, tallies={}, links={}, together=[])
        own, site = {*stories, url and link_key(url)}, url and site_of(url)
        records = {key: account.tally for key, account in known.items()}
        for key, own_part in (tallies.count_within(stories, known) if stories else {}).items():
            records[key] = records[key].without(own_part)
        for key, account in known.items():
            if seen := [share for share in account.seen if share.story in own]:
                records[key] = records[key].without(tally(seen))
        shared = {e.account: h for e in window if e.kind != "reply" and (h := self._histories.get(e.account))}
        return SharerEvidence(
            window=[_with_profile(e, known.get(e.account)) for e in window],
            tallies=records,
            links={key: link_record(h.links, site, own) for key, h in shared.items() if h.links},
            together=self._coordination.groups(shared),
        )

    def shown(self, evidence: Evidence, posts: int) -> list[Sharer]:
        """The first posts' authors, with their badges."""
        return [self._shown(post, evidence) for post in first_posts(evidence.window, posts)]

    def _shown(self, post: Engagement, evidence: Evidence) -> Sharer:
        known = self.accounts.get(post.account, KnownAccount())
        record = self._assess(post.account, evidence.tallies.get(post.account, Tally()), known.withheld)
        return Sharer(
            **record | {"handle": known.handle},
            kind=post.kind,
            created_at=None if post.created_at is None else _EPOCH + timedelta(seconds=post.created_at),
            acts_with=evidence.acts_with(post.account),
        )


def _with_profile(engagement: Engagement, account: KnownAccount | None) -> Engagement:
    if engagement.profile is None and account and account.profile:
        return engagement._replace(profile=account.profile)
    return engagement
