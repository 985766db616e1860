"""Everything that Watch talks to, on loopback, and stories to put on it."""

import json
import time
from contextlib import ExitStack

from tests.jetstream import Jetstream, did
from tests.ml.text.articles import RANT, REPORT
from tests.server.collectors.fakes import FakeBluesky
from tests.server.collectors.fakes.platform import FakePlatform, Refusal
from tests.server.reading.articles import page
from tests.server.reading.site import Site

LOW_RATED = [f"rumours{n}.example" for n in range(3)]
IS_ARTICLE = '<meta property="og:type" content="article">'
RATINGS = "domain,pc1\n" + "".join(f"{site},0.05\n" for site in LOW_RATED) + "sound.example,0.9\n"


def key(author):
    return f"bluesky:{did(author)}"


def authors(story):
    """The first sharers of a listed story, by their numbers."""
    return [int(sharer["account"].removeprefix(key(""))) for sharer in story["sharers"]]


class Scene(ExitStack):
    def __enter__(self):
        self.stream, self.bluesky, self.site = map(self.enter_context, (Jetstream(), FakeBluesky(), Site()))
        self.env = self.stream.env | self.bluesky.keyless_env
        return self

    def article(self, path, content=REPORT):
        return self.site.serve(path, page(content[1].split("\n\n"), content[0], IS_ARTICLE))

    def hoax(self, path="/hoax"):
        return self.article(path, RANT)

    def spread(self, url, those, **more):
        return [self.stream.post(author, url, **more) for author in those]

    def give_poor_records(self, those):
        """Nine links each to low-rated sites, none shared with another account."""
        for author in those:
            for n in range(9):
                link = f"https://{LOW_RATED[n % 3]}/{author}-{n}"
                self.stream.post(author, link, at=time.time() - 3_600 + n)


class Webhook(FakePlatform):
    """Takes what Slack takes: a JSON object with a text."""

    @property
    def messages(self):
        return [json.loads(request.body) for request, _ in self.answered]

    def answer(self, request):
        if request.headers["content-type"] != "application/json" or not json.loads(request.body).get("text"):
            raise Refusal(400, b"no_text")
        return b"ok"
