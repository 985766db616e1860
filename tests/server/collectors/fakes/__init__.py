"""Loopback stand-ins for the platforms, shaped by their recorded replies and published schemas."""

from tests.server.collectors.fakes.bluesky import FakeBluesky
from tests.server.collectors.fakes.mastodon import FakeMastodon
from tests.server.collectors.fakes.x import FakeX

FAKES = {fake.name: fake for fake in (FakeBluesky, FakeMastodon, FakeX)}

__all__ = ["FAKES", "FakeBluesky", "FakeMastodon", "FakeX"]
