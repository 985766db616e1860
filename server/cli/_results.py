"""Results as the table that `factlight check` prints."""

from collections.abc import Iterable, Iterator

import click

from ml.inputs.language import ENGLISH, language_name
from ml.schema.results import Result
from server.cli._output import plain, table_line

_WIDTHS = {"Verdict": 55, "Tone": 7, "Article": 44, "Why": 0}
_WORDS_SHOWN = 400  # characters; the other formats have them all


def print_results(results: Iterable[Result]) -> None:
    """A line for each result, with what was read and reported indented below it."""
    click.secho(table_line(_WIDTHS, list(_WIDTHS)), bold=True)
    for result in results:
        click.echo(table_line(_WIDTHS, _cells(result)))
        for label, detail in _details(result):
            click.echo(f"    {label}: {plain(detail)}")


def _cells(result: Result) -> tuple[object, ...]:
    ground = next((signal.sentence for signal in result.signals), "")
    # A short text's wording is never judged, and that is not why it has a verdict.
    why = result.error or (
        result.reason or ground if result.verdict == "not_checked" else ground or result.reason
    )
    name = result.title or result.url or (None if result.part and result.origin == "chat" else result.id)
    words = (
        (result.group, result.part, name) if result.title or result.url else (result.group, name, result.part)
    )
    return result.headline, result.tone, ": ".join(str(word) for word in words if word is not None), why


def _details(result: Result) -> Iterator[tuple[str, str]]:
    if result.text:
        yield "Words", _shortened(result.text)
    if result.language not in (None, ENGLISH):
        yield "Language", language_name(result.language or "")
    for report in result.coverage:
        yield report.stance_name, f"{report.site}, “{report.title}” {report.url}"
    for note in result.notes:
        yield "Note", note


def _shortened(text: str) -> str:
    return text if len(text) <= _WORDS_SHOWN else f"{text[:_WORDS_SHOWN]}…"
