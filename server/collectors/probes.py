"""Whether each outside service still answers as the collectors expect. Probing X costs one cent."""

from collections.abc import Callable, Iterator
from contextlib import closing

from server.collectors import backlinks
from server.collectors.bluesky import HOME
from server.collectors.faults import MALFORMED, PlatformError
from server.collectors.platforms import PLATFORMS
from server.collectors.service import open_collector
from server.collectors.settings import load_settings
from server.settings import current_settings


def probe_services(include_paid: bool = False) -> Iterator[tuple[str, str | None]]:
    """Each service that is ready to be asked, with what is wrong or None."""
    for name in PLATFORMS:
        with open_collector(name, {}) as collector:
            if collector.needs() is None and (include_paid or not collector.cost_per_link):
                yield collector.title, _fault(collector.title, collector.probe)
    settings = load_settings(current_settings().home)
    if settings.backlinks_url != "off":
        with closing(backlinks.Backlinks(settings)) as index:
            yield (
                backlinks.TITLE,
                _fault(backlinks.TITLE, lambda: index.oldest(HOME, backlinks.LINK_SOURCES[0])),
            )


def _fault(title: str, probe: Callable[[], object]) -> str | None:
    try:
        probe()
    except PlatformError as error:
        return str(error)
    except KeyError as error:
        return f"{title}'s reply no longer has the field {error}."
    except MALFORMED as error:
        return f"{title}'s reply no longer has the expected form ({type(error).__name__})."
    return None
