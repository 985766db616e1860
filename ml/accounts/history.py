"""What a check reads of an account's latest shares."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ml.accounts.credibility import Share
from ml.accounts.link_records import RatedLink, rated_link


@dataclass(slots=True)
class ShareHistory:
    first_shared: dict[str, float] = field(default_factory=dict)  # when, by story
    links: set[RatedLink] = field(default_factory=set)

    def add(self, story: str, posted_at: float | None, link: RatedLink | None) -> None:
        if posted_at is not None and self.first_shared.setdefault(story, posted_at) > posted_at:
            self.first_shared[story] = posted_at
        if link:
            self.links.add(link)

    def add_shares(self, shares: Iterable[Share], with_labelled: bool) -> "ShareHistory":
        for share in shares:
            self.add(share.story, share.posted_at, rated_link(share, with_labelled))
        return self
