from collections.abc import Iterable, Iterator
from typing import Any

import click

from ml.schema.inputs import MAX_BATCH
from ml.schema.results import AccountEvidence, AccountResult
from ml.support.errors import InputError
from server.checking.accounts import look_up_accounts
from server.cli._home import in_home
from server.cli._output import format_option, print_records, say
from server.database.connection import chunks

_WIDTHS = {"Account": 36, "Badge": 21, "Real points": 11, "Fake points": 11, "Evidence": 0}
_FIELDS = ("account", "handle", "badge", "score", "real_points", "fake_points")
_COLUMNS = (*_FIELDS, *AccountEvidence.model_fields, "summary", "error")


def _table_row(result: AccountResult) -> tuple[object, ...]:
    return (
        result.account,
        result.badge_name,
        result.real_points,
        result.fake_points,
        result.error or result.summary,
    )


def _csv_row(result: AccountResult) -> dict[str, Any]:
    values = dict(result) | dict(result.evidence)
    return {name: values[name] for name in _COLUMNS}


def _references(given: Iterable[str]) -> Iterator[str]:
    for reference in given:
        if reference == "-":
            lines = click.open_file("-", encoding="utf-8-sig", errors="replace")
            yield from filter(None, map(str.strip, lines))
        else:
            yield reference.encode(errors="replace").decode()


def _collected(reference: str) -> AccountResult:
    from server.cli._progress import run_job
    from server.collectors import service

    fault = None
    try:
        plan = service.plan_account(reference)
        if plan.cost:
            say(service.estimate(plan.cost))
        say((run_job("collect", plan.args).result or {})["summary"])
    except InputError as error:
        fault = str(error)
    [result] = look_up_accounts([reference], with_stories=True)
    result.error = result.error or fault
    return result


@click.command()
@click.argument("references", metavar="REF...", nargs=-1, required=True)
@click.option("--collect", is_flag=True, help="First ask the platform for the account's recent posts.")
@format_option
@in_home
def command(references: tuple[str, ...], collect: bool, style: str) -> None:
    """Show accounts' badges and points.

    A REF is x:ID, x:@handle, bluesky:HANDLE_OR_DID, mastodon:user@host or a profile link; "-" reads
    them from stdin.
    """
    asked = _references(references)
    stored = (result for chunk in chunks(asked, MAX_BATCH) for result in look_up_accounts(chunk))
    results = map(_collected, asked) if collect else stored
    print_records(results, style, (_WIDTHS, _table_row), (_COLUMNS, _csv_row))
