from dataclasses import replace

from apiflask import APIBlueprint
from flask import abort
from pydantic import AwareDatetime, BaseModel, Field

from ml.schema.inputs import Text
from ml.schema.values import Label
from ml.schema.watch import WatchedStory, WatchList, WatchStatus
from server.watch import desk, listing, state, triage
from server.watch.sources import configured
from server.watch.status import watch_status
from server.web.security.access import caller, requires

blueprint = APIBlueprint("watch", __name__)

_STORY = "/watch/stories/<id>"


class Selection(BaseModel):
    since: str = Field("24h", max_length=30, description="Shared within this time, such as 30m, 24h or 7d")
    topic: Text | None = Field(
        None, description="By default the owner's topics apply; empty means all stories"
    )
    dismissed: bool = Field(False, description="Include dismissed stories")
    seen_until: AwareDatetime | None = Field(None, description="Stories listed after this time are new")
    only_new: bool = False
    limit: int = Field(100, ge=1, le=1_000)


class Start(BaseModel):
    stream: bool | None = Field(
        None, description="False reads only the added sources. By default, as it was the last time"
    )


class Source(BaseModel):
    source: Text = Field(description="A feed's address, an account, a Mastodon server or tag, or a topic")


class NewStoryLabel(BaseModel):
    label: Label


class LabelledStory(BaseModel):
    label_id: int = Field(description="Withdraw it with `DELETE labels/{id}`")
    story: WatchedStory


class Dismissal(BaseModel):
    dismissed: bool = Field(True, description="False brings it back")


def _story(key: str) -> WatchedStory:
    return (key.isalnum() and listing.one(key)) or abort(
        404, "Watch has no such story. It may have forgotten it."
    )


@blueprint.get("/watch")
@requires("reader")
@blueprint.input(Selection, location="query", arg_name="wanted")
@blueprint.output(WatchList)
def list_stories(wanted: Selection) -> WatchList:
    """The stories that Watch has checked, ranked by risk and growth, and whether it is listening."""
    every = listing.Filter(wanted.since, wanted.topic, wanted.dismissed)
    new = replace(every, listed_after=wanted.seen_until)
    latest = listing.latest_listing()  # first, so that a story listed meanwhile is not taken for seen
    stories = list(listing.most_pressing(new if wanted.only_new else every, wanted.limit + 1))
    return WatchList(
        stories=stories[: wanted.limit],
        more=len(stories) > wanted.limit,
        new=listing.count(new.keys()) if wanted.seen_until else 0,
        latest=latest,
        outside_topics=listing.outside_topics(new if wanted.only_new else every),
        status=watch_status(),
    )


@blueprint.get(_STORY)
@requires("reader")
@blueprint.output(WatchedStory)
def get_story(id: str) -> WatchedStory:
    """One story, whether or not it is on the list."""
    return _story(id)


@blueprint.get("/watch/status")
@requires("reader")
@blueprint.output(WatchStatus)
def status() -> WatchStatus:
    """Whether the stream is connected and how far behind it is, with the sources and any gaps."""
    return watch_status()


@blueprint.post("/watch/start")
@requires("admin")
@blueprint.input(Start, arg_name="wanted")
@blueprint.output(WatchStatus)
def start(wanted: Start) -> WatchStatus:
    """Turn Watch on. Show its status's `statement` to the owner first."""
    state.turn_on(wanted.stream)
    return watch_status()


@blueprint.post("/watch/stop")
@requires("admin")
@blueprint.output(WatchStatus)
def stop() -> WatchStatus:
    """Turn Watch off. What it has stored stays until it expires."""
    state.turn_off()
    return watch_status()


@blueprint.post("/watch/sources")
@requires("admin")
@blueprint.input(Source, arg_name="given")
@blueprint.output(WatchStatus)
def add_source(given: Source) -> WatchStatus:
    """Add a source or a topic."""
    configured.add(given.source)
    return watch_status()


@blueprint.delete("/watch/sources")
@requires("admin")
@blueprint.input(Source, location="query", arg_name="given")
@blueprint.output(WatchStatus)
def remove_source(given: Source) -> WatchStatus:
    """Remove a source or a topic."""
    configured.remove(given.source)
    return watch_status()


@blueprint.post(f"{_STORY}/label")
@requires("analyst")
@blueprint.input(NewStoryLabel, arg_name="new")
@blueprint.output(LabelledStory, status_code=201)
def label_story(id: str, new: NewStoryLabel) -> LabelledStory:
    """Label a story. It is then never forgotten, and its text and first posts are kept for training."""
    _story(id)
    label_id = triage.label(id, new.label, caller().name) or abort(404)
    return LabelledStory(label_id=label_id, story=_story(id))


@blueprint.post(f"{_STORY}/case")
@requires("analyst")
@blueprint.output(WatchedStory)
def send_story(id: str) -> WatchedStory:
    """Send a story to the desk, where those that give an alert go by themselves."""
    _story(id)
    desk.send(id, caller().name)
    return _story(id)


@blueprint.post(f"{_STORY}/dismiss")
@requires("analyst")
@blueprint.input(Dismissal, arg_name="wanted")
@blueprint.output(WatchedStory)
def dismiss_story(id: str, wanted: Dismissal) -> WatchedStory:
    """Take a story off the list and the alerts, without ruling on it."""
    _story(id)
    triage.dismiss(id, wanted.dismissed)
    return _story(id)
