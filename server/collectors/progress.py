"""How far collecting has come on one platform. It is plain JSON, so that a job can sleep and go on."""

from typing import TypedDict

from server.collectors.base import Json


class FeedProgress(TypedDict, total=False):
    account: Json  # its profile
    feed: str  # the locator of its feed
    place: Json  # the collector's own bookmark
    read: int  # posts
    links: int
    whole: bool  # set once a sharer's feed has ended, well or badly


class Progress(FeedProgress, total=False):
    # For a link
    posts: list[Json]  # the earliest so far
    kept: int  # how many of them are stored
    searched: bool
    watched: bool  # Watch's posts stood in for a search
    profiled: bool
    sharers: dict[str, FeedProgress]  # by account id
    asked: int  # pages of reactions
    reactions: int

    # Pauses, faults and money
    due: float
    waiting: str  # why it is paused
    limits: int  # rate limits met
    faults: int
    error: str
    capped: bool
    ended: bool
    spent: int  # thousandths of a dollar
