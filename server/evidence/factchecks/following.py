"""Following fact-checkers' own RSS and Atom feeds, so that this week's hoax is known this week."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import orjson

from ml.claims.factchecks.files import checks_on_page
from ml.claims.factchecks.published import Published, digest
from ml.claims.factchecks.recognised import fact_checker_at
from ml.inputs.urls import host_of, site_of
from ml.schema.display import counted
from ml.support.errors import InputError
from server.database.cache import content_of, publish, stamp_of
from server.database.connection import db
from server.database.tables.evidence import Feed
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress, may_be_loopback, name_of
from server.evidence.factchecks.importing import add_checks, withdraw_check
from server.evidence.factchecks.mappings import current_mappings
from server.evidence.factchecks.publishers import PublisherSettings
from server.evidence.factchecks.survey import Survey
from server.jobs.waiting import while_waiting

__all__ = ["follow", "is_following", "name_of", "probe"]

MOST_PAGES = 100  # of one feed at a time
PROBED_PAGES = 5  # a feed also has articles that check nothing
_READ = "fact_checkers_pages"  # by feed, the entries that have been read
_KEYS = "fact_checkers_keys"  # by page, the checks that it had


def is_following() -> bool:
    """Only once the operator has fetched fact-checks or named feeds: a new install contacts nobody."""
    settings = PublisherSettings.load()
    record = db.session.get(Feed, feeds.OWN_FEEDS) or db.session.get(Feed, feeds.CLAIM_REVIEW)
    wanted = record.kept_fresh if record else "factcheck_feeds" in settings.model_fields_set
    return wanted and bool(settings.feeds)


def follow(progress: Progress) -> tuple[int, str]:
    """How many checks were new or withdrawn, and the outcome in words. The caller refreshes the tallies."""
    addresses, read, keys_by_page = PublisherSettings.load().feeds, _saved(_READ), _saved(_KEYS)
    db.session.close()  # fetching is slow, and must not hold a connection
    checks, withdrawn, faults = list[Published](), set[str](), []
    for number, address in enumerate(addresses):
        tick = partial(progress, number / len(addresses), "Reading fact-checkers' new pages")
        try:
            entries = while_waiting(partial(_entries_of, address), tick)
            known = set(read.get(digest(address), ()))
            for entry, link in [pair for pair in entries.items() if pair[0] not in known][:MOST_PAGES]:
                tick()
                if (found := while_waiting(partial(_checks_at, link, address), tick)) is not None:
                    checks += found
                    known.add(entry)
                    withdrawn.update(keys_by_page.get(digest(link), ()))
                    keys_by_page[digest(link)] = [check.key for check in found]
            read[digest(address)] = [entry for entry in entries if entry in known]
            if unread := len(entries.keys() - known):
                faults.append(f"{name_of(address)}: {counted(unread, 'page')} will be tried again later.")
        except InputError as error:
            faults.append(f"{name_of(address)}: {error}")
    survey = Survey(many_publishers=True)
    if checks := list(filter(survey.accepts, checks)):
        add_checks([survey.dated(check) for check in checks], progress)
    withdrawn.difference_update(*keys_by_page.values())  # those that their pages no longer have
    for key in withdrawn:
        withdraw_check(key)
    publish(_READ, orjson.dumps(read))
    publish(_KEYS, orjson.dumps({page: keys for page, keys in keys_by_page.items() if keys}))
    feeds.record_import(feeds.OWN_FEEDS, len(checks), feeds.today(), True, error=" ".join(faults) or None)
    db.session.commit()
    outcome = f"Found {counted(len(checks), 'new fact-check')} in fact-checkers' own feeds."
    return len(checks) + len(withdrawn), " ".join([outcome, *survey.remarks(), *faults])


def _saved(name: str) -> dict[str, list[str]]:
    return dict(orjson.loads(content_of(name))) if stamp_of(name) else {}


def probe(address: str) -> str:
    """Reads a feed and its newest pages, and stores nothing. It fails unless they can decide something."""
    if not (links := list(_entries_of(address).values())):
        raise InputError("The feed lists none of the fact-checker's pages.")
    pages = [checks for link in links[:PROBED_PAGES] if (checks := _checks_at(link, address)) is not None]
    if not pages:
        raise InputError("The feed was read, but its newest pages were not.")
    if not (checks := list(chain(*pages))):
        raise InputError(f"No fact-check was found in its newest {counted(len(pages), 'page')}.")
    mappings = current_mappings()
    if not (rated := sum(mappings.is_understood(check) for check in checks)):
        raise InputError(
            f"Its checks decide nothing, since none has a known rating: one is “{checks[0].rating or ''}”. "
            "Say what they mean with `factlight map-rating`."
        )
    return f"Its newest pages hold {counted(len(checks), 'fact-check')}, {rated} with a known rating."


def _entries_of(address: str) -> dict[str, str]:
    """The links to a feed's own pages, under keys that change when an entry is corrected."""
    from server.evidence.downloads.syndication import read_feed  # slow to import, and idle servers ask

    entries = read_feed(address, may_be_loopback(address)).entries
    return {digest(f"{e.link} {e.revision}"): e.link for e in entries if _speaks_for(address, e.link)}


def _checks_at(link: str, address: str) -> list[Published] | None:
    """None when the page should be tried again."""
    from w3lib.encoding import html_to_unicode

    from server.reading.automatic import DISALLOWED, download

    try:
        reply = download(link, may_be_loopback(address))
    except InputError as error:
        return [] if str(error) == DISALLOWED else None
    if reply.status != 200:
        return [] if reply.status in (404, 410) else None
    if not _speaks_for(address, reply.url):
        return []
    page = html_to_unicode(reply.content_type, reply.body)[1].encode()
    return list(_complete(checks_on_page(page, reply.url), fact_checker_at(reply.url) or host_of(reply.url)))


def _complete(checks: Iterator[Published], publisher: str) -> Iterator[Published]:
    return (check._replace(publisher=check.publisher or publisher) for check in checks if check.claim)


def _speaks_for(address: str, link: str) -> bool:
    """A feed may link to the very hoax that it debunks, whose markup must not be taken for the checker's."""
    return site_of(link) == site_of(address) or bool(fact_checker_at(link))
