"""Made-up Bluesky traffic in the live stream's proportions. Only links on a loopback site ever spread."""

import random
from collections import deque
from collections.abc import Sequence
from typing import Any

LIVE_RATE = 100  # posts and reposts a second
RATED_SITES = [f"outlet{n}.example" for n in range(2_000)]
RATINGS = "domain,pc1\n" + "".join(
    f"{site},{n % 97 / 100 + 0.02:.2f}\n" for n, site in enumerate(RATED_SITES)
)

_DELETES, _REPOSTS = 0.04, 0.45  # of events
_WITH_A_LINK = 0.3  # of posts
_SPREADING, _RATED = 0.15, 0.35  # of links
_POSTS_FOR_A_STORY = 6


class Traffic:
    def __init__(self, stream: Any, site_url: str, words: Sequence[str]) -> None:
        self._stream, self._site_url, self._words = stream, site_url, words
        self._chance = random.Random(0)
        self._recent: deque[str] = deque(maxlen=5_000)
        self._newest_story = 0.0

    def _author(self) -> int:
        """Four in five are seen once. The numbers are long, as real ids are."""
        chance = self._chance
        return 10**14 + (
            int(chance.paretovariate(0.25)) % 10**5 if chance.random() < 0.2 else chance.getrandbits(45)
        )

    def _link(self) -> str:
        chance = self._chance
        if chance.random() < _SPREADING:
            self._newest_story += 1 / _POSTS_FOR_A_STORY
            return f"{self._site_url}/news/{max(int(self._newest_story - chance.expovariate(0.1)), 0)}"
        host = (
            chance.choice(RATED_SITES)
            if chance.random() < _RATED
            else f"blog{chance.getrandbits(16)}.example"
        )
        return (
            f"https://www.{host}/2027/01/{chance.getrandbits(128):x}-a-story-with-a-long-name?utm_source=bsky"
        )

    def send(self, at: float) -> None:
        chance, stream = self._chance, self._stream
        kind = chance.random()
        if self._recent and kind < _DELETES:
            stream.delete(chance.choice(self._recent), at)
        elif self._recent and kind < _DELETES + _REPOSTS:
            stream.repost(self._author(), chance.choice(self._recent), at)
        else:
            links = [self._link()] if chance.random() < _WITH_A_LINK else []
            text = " ".join(chance.choices(self._words, k=chance.randint(5, 40)))
            self._recent.append(stream.post(self._author(), *links, text=text, at=at))
