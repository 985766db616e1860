"""Runs one platform's collector without a database, as a job would."""

import json
from contextlib import closing
from functools import partial

from server.collectors.base import Context
from server.collectors.gathering import Gathering
from server.collectors.links import Links
from server.collectors.platforms import PLATFORMS
from server.collectors.retries import attempt
from server.collectors.settings import load_settings
from server.collectors.spellings import story_link

STORY = "https://news.example/2027/the-story"


class Bench:
    def __init__(self, fake, home, allow_loopback=True):
        self.fake, self.home, self.allow_loopback = fake, home, allow_loopback
        self.shares, self.profiles, self.state = {}, {}, {}
        self.feed_shares, self.read = {}, set()
        self.spent = 0
        self.pauses = []

    def reserve(self, amount):
        self.spent += amount

    def refund(self, amount):
        self.spent -= amount

    def collector(self):
        context = Context(load_settings(self.home), self.home, self, self.allow_loopback)
        return closing(PLATFORMS[self.fake.name](context))

    def link(self, url=STORY):
        return self._run(Gathering.link, story_link(url))

    def account(self, name):
        return self._run(Gathering.account, name)

    def keep(self, shares, profiles=(), *, picked=False):
        """`shares` is what was asked for; the sharers' own posts go to `feed_shares`."""
        kept = self.shares if picked or "account" in self.state else self.feed_shares
        kept.update({(url, post.id): post for url, post in shares})
        self.profiles |= {profile.id: profile for profile in profiles}

    def mark_read(self, account):
        self.read.add(account.id)

    def forget(self, platform, account_id):
        self.profiles.pop(account_id, None)

    def is_erased(self, account):
        return False

    is_hidden = is_erased

    def _run(self, method, subject):
        self.state = {}
        while True:
            with self.collector() as collector:
                gathering = Gathering(collector, Links(self.allow_loopback), self, self.state)
                due = attempt(partial(method, gathering, subject), collector.title, self.state)
            if due is None:
                return self
            self.pauses.append(due)
            self.state = json.loads(json.dumps(self.state)) | {"due": 0}

    def kept(self, kind="post"):
        return sorted(
            (post for post in self.shares.values() if post.kind == kind), key=lambda p: (p.moment, p.id)
        )

    def ids(self, kind="post"):
        return [post.id for post in self.kept(kind)]

    @property
    def error(self):
        return self.state.get("error")

    @property
    def note(self):
        return self.state["place"].get("note")
