"""The platforms. Each imports its client library only when it is first asked something.

To add one, subclass `Collector` and list it here and in `Platform` (ml/schema/values.py). Its settings go in
`settings.py`, its forms of account names in server/people/references.py, and a fake in the tests.
"""

from server.collectors.base import Collector
from server.collectors.bluesky import BlueskyCollector
from server.collectors.mastodon import MastodonCollector
from server.collectors.x import XCollector

PLATFORMS: dict[str, type[Collector]] = {
    kind.name: kind for kind in (BlueskyCollector, MastodonCollector, XCollector)
}
