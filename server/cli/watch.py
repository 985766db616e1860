from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from textwrap import fill

import click

from ml.inputs.tables import RESULT_COLUMNS, result_row
from ml.schema.display import counted
from ml.schema.results import Result
from ml.schema.watch import WatchedSource, WatchedStory
from server.cli._home import in_home
from server.cli._output import format_option, plain, print_records, print_table, say, when
from server.watch import listing, state
from server.watch.settings import watch_settings
from server.watch.sources import configured
from server.watch.status import size_in_words, statement, watch_status

_KINDS = {"feed": "feed", "account": "account", "mastodon": "Mastodon server", "tag": "tag", "topic": "topic"}
_SPREAD_COLUMNS = ("posts", "reposts", "first_seen", "last_seen", "first_posts_known")
_NO_RATINGS = "Accounts' records need site ratings. Fetch them with: factlight import sources"


@click.group()
def command() -> None:
    """Listen to public streams, and check the stories that start to spread."""


@command.command()
@click.option("--no-stream", is_flag=True, help="Read only the sources that you add, not Bluesky's stream.")
@in_home
def start(no_stream: bool) -> None:
    """Turn Watch on. It runs with the server, and stays on after a restart."""
    now = watch_status()
    for paragraph in statement(watch_settings(), not no_stream):
        click.echo(fill(paragraph, 100) + "\n")
    state.turn_on(with_stream=not no_stream)
    click.echo("Watch is on. It runs while `factlight serve` does, and its stories are at /watch.")
    if not now.has_ratings:
        click.echo(_NO_RATINGS)


@command.command()
@in_home
def stop() -> None:
    """Turn Watch off. What it has stored stays until it expires."""
    state.turn_off()
    click.echo("Watch is off.")


@command.command()
@in_home
def status() -> None:
    """Say whether the stream is connected, how far behind it is, and what the sources are."""
    now = watch_status()
    hints = {
        "off": " Turn it on with: factlight watch start",
        "no_server": " Start one with: factlight serve",
    }
    click.echo(now.summary + hints.get(now.connection, ""))
    if now.on or now.events:
        click.echo(f"It has read {counted(now.events, 'event')}, and skipped {now.malformed:,} malformed.")
        click.echo(f"Stories waiting for a check: {now.waiting:,}.")
        click.echo(f"Disk: about {size_in_words(now.disk_bytes)} of {size_in_words(now.disk_cap_bytes)}.")
    for line in (*now.warnings, *(gap.summary for gap in now.gaps)):
        click.echo(line)
    if now.on and not now.has_ratings:
        click.echo(_NO_RATINGS)
    if now.sources:
        click.echo()
        rows = [
            (_KINDS[s.kind], s.value, when(s.read_at.timestamp() if s.read_at else None), s.error)
            for s in now.sources
        ]
        print_table(("Kind", "Source", "Last read", "Problem"), rows)


def _named(source: WatchedSource) -> str:
    return plain(f"the {_KINDS[source.kind]} {source.value}")


@command.command()
@click.argument("source")
@in_home
def add(source: str) -> None:
    """Add a feed's address, an account, a Mastodon server or #tag, or a topic.

    \b
    factlight watch add https://example.org/feed.xml
    factlight watch add bluesky:name.bsky.social
    factlight watch add mastodon.social
    factlight watch add '#election@mastodon.social'
    factlight watch add 'bird flu'

    Once there are topics, only stories about one of them are shown.
    """
    added = configured.add(source)
    click.echo(f"Added {_named(added)}.")
    if added.kind == "topic":
        click.echo("Only stories about your topics are now listed and alerted.")
    if not state.is_on():
        click.echo("Watch is off. Turn it on with: factlight watch start")


@command.command()
@click.argument("source")
@in_home
def remove(source: str) -> None:
    """Remove a source or a topic."""
    click.echo(f"Removed {_named(configured.remove(source))}.")


def _why(result: Result) -> str:
    return result.error or result.reason or next((signal.sentence for signal in result.signals), "")


def _csv_row(story: WatchedStory) -> dict[str, object]:
    return {**result_row(story), **story.model_dump(mode="json", include=set(_SPREAD_COLUMNS))}


@command.command("list")
@click.option("--since", default="24h", show_default=True, help="Shared within this time, such as 30m or 7d.")
@click.option("--topic", help='Only stories about this. By default your topics apply; "" lists all.')
@format_option
@in_home
def list_stories(since: str, topic: str | None, style: str) -> None:
    """List the stories that Watch has checked, most pressing first."""
    from server.watch.rejudging import follow_labels

    follow_labels()  # with no server running, nothing else has
    stories = listing.most_pressing(wanted := listing.Filter(since, topic))
    first = list(islice(stories, 1))
    widths = {"Verdict": 55, "Posts": 5, "Story": 44, "Link": 0}
    table = (widths, lambda story: (story.headline, story.posts, story.title, story.url))
    print_records(chain(first, stories), style, table, ((*RESULT_COLUMNS, *_SPREAD_COLUMNS), _csv_row))
    if left_out := listing.outside_topics(wanted):
        say(plain(f'{left_out.summary} To list all, add: --topic ""'))
    if not first:
        say(f"No stories {'about that ' if topic else ''}in this time. {watch_status().summary}")


@command.command()
@click.argument("corpus", type=click.Path(path_type=Path))
@format_option
@in_home
def replay(corpus: Path, style: str) -> None:
    """Run a corpus through Watch in time order, and print each story's result at its tenth post.

    It uses this home's site ratings and no labels. Nothing is fetched or stored.
    """
    from server.watch.replay import replay

    widths = {"Verdict": 55, "Story": 44, "Why": 0}
    table = (widths, lambda result: (result.headline, result.title or result.url or result.id, _why(result)))
    with closing(replay(corpus)) as results:
        print_records(results, style, table, (RESULT_COLUMNS, result_row))
