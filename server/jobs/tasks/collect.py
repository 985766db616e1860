"""Collects who shared a link, or what an account has shared. A platform that pauses holds up no other."""

from functools import partial
from math import ceil
from time import time

from ml.schema.inputs import ArticleInput
from ml.support.errors import InputError
from server.collectors import saving
from server.collectors.base import Json, PlatformPost
from server.collectors.gathering import Gathering
from server.collectors.links import Links
from server.collectors.platforms import PLATFORMS
from server.collectors.progress import Progress
from server.collectors.retries import attempt
from server.collectors.service import open_collector
from server.collectors.spellings import story_link
from server.jobs.running import RunningJob, Sleep
from server.people.references import parse_reference
from server.settings import current_settings
from server.watch.posts import seen_posts

KEEP = 3600  # a result can name the link and its sharers


def run(
    job: RunningJob,
    platforms: list[str],
    url: str | None = None,
    account: str | None = None,
    check: bool = False,
    search: bool = False,
    states: dict[str, Progress] | None = None,
) -> Json:
    links = Links(current_settings().allow_loopback_fetch)
    if states is None:
        states = {name: {} for name in platforms}
        url = url and _where_it_leads(url, links, fetch=check)
    pauses, checkpoint = {}, partial(job.checkpoint, url=url, states=states)
    for done, (name, state) in enumerate(states.items()):
        with open_collector(name, state) as collector:
            report = partial(job.progress, done / len(states))
            if url:
                gathering = Gathering(collector, links, saving, state, report, checkpoint)
                watched = [] if search or collector.is_connected() else _watched(url, name)
                work = partial(gathering.link, story_link(url), watched)
            else:
                work = partial(
                    Gathering(collector, links, saving, state, report).account, _name_in(account or "")
                )
            if (due := attempt(work, collector.title, state)) is not None:
                pauses[due] = state["waiting"]
        checkpoint()
    if pauses:
        seconds = max(min(pauses) - time(), 0)
        raise Sleep(
            seconds, f"{pauses[min(pauses)]} Trying again in {ceil(seconds)} s.", url=url, states=states
        )

    outcomes = [_outcome(name, state) for name, state in states.items()]
    summary = " ".join(outcome["summary"] for outcome in outcomes)
    if all(outcome["error"] and not outcome["posts"] for outcome in outcomes):
        raise InputError(summary)
    job.progress(1, summary)
    result: Json = {"summary": summary, "platforms": outcomes}
    if url and check:
        from server.checking import articles

        result["check"] = articles.check([ArticleInput(url=url)])[0].model_dump(mode="json")
    return result


def _where_it_leads(url: str, links: Links, fetch: bool) -> str:
    """A check goes by the address that a link leads to, so its posts must be stored under that."""
    if fetch:
        from server.reading import read_articles

        [page] = read_articles([ArticleInput(url=url)], current_settings().allow_loopback_fetch)
        if page.url and not (page.error or page.reason):  # else it may be a login or consent page
            return page.url
    if not (targets := links.follow([url])):
        raise InputError("The shortened link could not be followed. Give the story's own link.")
    return targets[0]


def _watched(url: str, platform: str) -> list[PlatformPost]:
    return [post for post in seen_posts(url) if post.author.platform == platform]


def _name_in(ref: str) -> str:
    reference = parse_reference(ref)
    return reference.id or f"@{reference.handle}"


def _outcome(name: str, state: Progress) -> Json:
    if "account" in state:
        counts = {"posts": state["read"], "links": state["links"]}
    else:
        counts = {"posts": state.get("kept", 0), "reactions": state.get("reactions", 0)}
    cost, error, note = state.get("spent", 0) / 1000, state.get("error"), state.get("place", {}).get("note")
    if state.get("kept") and not state.get("searched"):
        note = "The search did not finish, so earlier posts may exist."
    if state.get("watched"):
        note = "These are the first that Watch saw, so nobody was sent the link. Earlier posts may exist."
    found = " and ".join(f"{n} {noun[:-1] if n == 1 else noun}" for noun, n in counts.items())
    price = f", for about ${cost:.2f}" if cost else ""
    got = f"{PLATFORMS[name].title}: {found}{price}." if counts["posts"] or cost or not error else None
    feeds = [feed.get("whole", False) for feed in state.get("sharers", {}).values()]
    missed = f"; {feeds.count(False)} could not be read" if False in feeds else ""
    read = f"Read the recent posts of {sum(feeds)} of the sharers{missed}." if feeds else None
    summary = " ".join(filter(None, (got, read, note, error)))
    outcome = {
        "name": name,
        **counts,
        "sharers_read": sum(feeds),
        "from_watch": "watched" in state,
        "cost": cost,
    }
    return outcome | {"note": note, "error": error, "summary": summary}
