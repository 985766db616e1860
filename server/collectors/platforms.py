"""The platforms. Each imports its client library only when it is first asked something."""

from server.collectors.base import Collector
from server.collectors.bluesky import BlueskyCollector
from server.collectors.mastodon import MastodonCollector
from server.collectors.x import XCollector

PLATFORMS: dict[str, type[Collector]] = {
    kind.name: kind for kind in (BlueskyCollector, MastodonCollector, XCollector)
}
