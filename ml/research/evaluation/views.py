"""How much of a test story a recipe is shown. The cut is made here, so that no recipe can look past it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ml.accounts.engagements import Engagement, early_window
from ml.corpora.story import Story
from ml.schema.inputs import DEFAULT_POSTS

CURVE_POSTS = (0, 1, 3, 5, 10)
CURVE_MINUTES = (5, 15, 60, 360, 1440)


class View(NamedTuple):
    posts: int = DEFAULT_POSTS
    minutes: int | None = None  # since the first post
    strangers: bool = False  # every sharer is renamed, as if never seen before
    whole_cascade: bool = False

    @property
    def name(self) -> str:
        if self.whole_cascade:
            return "all engagements"
        if self.strangers:
            return "sharers renamed"
        if self.minutes is not None:
            return f"{self.minutes} minutes"
        return "1 post" if self.posts == 1 else f"{self.posts} posts"


def curve_views(main: View) -> list[View]:
    by_posts = [View(posts) for posts in CURVE_POSTS if posts <= main.posts]
    by_minutes = [View(main.posts, minutes) for minutes in CURVE_MINUTES]
    return list(dict.fromkeys([main, *by_posts, *by_minutes, View(main.posts, strangers=True)]))


def first_post_time(engagements: Sequence[Engagement]) -> float | None:
    return min(
        (e.created_at for e in engagements if e.kind == "post" and e.created_at is not None), default=None
    )


def visible(engagements: Sequence[Engagement], view: View) -> Sequence[Engagement]:
    if view.whole_cascade:
        return engagements
    start = first_post_time(engagements)
    if view.minutes is not None and start is not None:
        end = start + 60 * view.minutes
        engagements = [e for e in engagements if e.created_at is not None and e.created_at <= end]
    window = early_window(engagements, view.posts)
    return [e._replace(account=f"{e.account}:renamed") for e in window] if view.strangers else window


def as_seen(story: Story, view: View) -> Story:
    return replace(story, label=None, label_basis=None, engagements=visible(story.engagements, view))
