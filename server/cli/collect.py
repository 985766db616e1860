from collections.abc import Iterator, Sequence

import click

from ml.inputs.tables import RESULT_COLUMNS, result_row
from ml.schema.results import Result
from ml.support.errors import InputError
from server.cli._home import in_home
from server.cli._output import format_option, plain, print_records, print_table, say
from server.cli._progress import run_job
from server.collectors import bare_tweets, service
from server.collectors.platforms import PLATFORMS


def _results(
    urls: Sequence[str], platforms: Sequence[str], search: bool, failures: list[str]
) -> Iterator[Result]:
    for url in urls:
        try:
            plan = service.plan_link(url, platforms, check=True, search=search)
            say(plan.learns)
            if plan.cost:
                say(service.estimate(plan.cost))
            outcome = run_job("collect", plan.args).result or {}
        except InputError as error:
            failures.append(url)
            yield Result(url=url, error=str(error))
        else:
            say(outcome["summary"])
            yield Result.model_validate(outcome["check"])


def _print_with_sharers(result: Result) -> None:
    click.secho(plain(result.title or result.url), bold=True)
    reasons = [result.error or result.reason, *(signal.sentence for signal in result.signals)]
    click.echo("\n  ".join(map(plain, filter(None, [result.headline, *reasons]))))
    rows = [
        (
            f"{s.created_at:%Y-%m-%d %H:%M}" if s.created_at else "",
            s.handle or s.account,
            s.badge_name,
            s.summary,
        )
        for s in result.sharers
    ]
    if rows:
        print_table(["Shared (UTC)", "By", "Badge", "Record"], rows)


def _print_platforms() -> None:
    def cost(state: service.PlatformState) -> str:
        if state.daily_cap is None:
            return "free"
        return f"${state.cost_per_link:.2f} (today ${state.spent_today:.2f} of ${state.daily_cap:.2f})"

    rows = [
        (state.title, cost(state), state.needs or f"Ready. {state.learns}")
        for state in service.platform_states()
    ]
    print_table(["Platform", "Cost of a link", "State"], rows)


@click.command()
@click.argument("urls", metavar="[URL]...", nargs=-1)
@click.option(
    "--platform",
    "platforms",
    type=click.Choice(list(PLATFORMS)),
    multiple=True,
    help="Ask only this one; may be repeated. By default, all that are connected, or else Bluesky.",
)
@click.option("--search", is_flag=True, help="Ask the backlink index even if Watch has seen the link.")
@click.option("--tweet-ids", is_flag=True, help="Fetch from X the tweets of imported FakeNewsNet ids.")
@click.option(
    "--deleted",
    is_flag=True,
    help="Remove posts that were deleted on their platform. A server does this itself.",
)
@format_option
@in_home
def command(
    urls: tuple[str, ...],
    platforms: tuple[str, ...],
    search: bool,
    tweet_ids: bool,
    deleted: bool,
    style: str,
) -> None:
    """Find who first shared links, then check them again. With no argument, list the platforms."""
    if deleted:
        say((run_job("mirror_deletions", single="mirror_deletions").result or {})["summary"])
    if tweet_ids:
        if not (waiting := bare_tweets.waiting()):
            say("No imported tweet ids are waiting.")
        else:
            say(service.estimate(waiting * bare_tweets.COST_PER_ARTICLE))
            say((run_job("fill_in_tweets", single="fill_in_tweets").result or {})["summary"])
    if not (urls or tweet_ids or deleted):
        _print_platforms()
    failures: list[str] = []
    results = _results(urls, platforms, search, failures)
    if style == "table":
        for result in results:
            _print_with_sharers(result)
    elif urls:
        print_records(results, style, ({}, lambda _: ()), (RESULT_COLUMNS, result_row))
    if failures:
        raise click.exceptions.Exit(1)
