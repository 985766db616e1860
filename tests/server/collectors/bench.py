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

STORY = "https://news.example/2027/the-story"


class Bench:
    def __init__(self, fake, home, allow_loopback=True):
        self.fake, self.home, self.allow_loopback = fake, home, allow_loopback
        self.shares, self.profiles, self.state = {}, {}, {}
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
        return self._run(Gathering.link, url)

    def account(self, name):
        return self._run(Gathering.account, name)

    def _keep(self, shares, profiles=()):
        self.shares |= {(url, post.id): post for url, post in shares}
        self.profiles |= {profile.id: profile for profile in profiles}

    def _run(self, method, subject):
        self.state = {}
        while True:
            with self.collector() as collector:
                gathering = Gathering(collector, Links(self.allow_loopback), self._keep, self.state)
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
