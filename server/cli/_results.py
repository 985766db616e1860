"""Results as the table that `factlight check` prints."""

from collections.abc import Iterable, Iterator
from shutil import get_terminal_size
from textwrap import TextWrapper

import click

from ml.inputs.language import ENGLISH, language_name
from ml.schema.results import Result
from server.cli._output import plain

_VERDICT_WIDTH, _TONE_WIDTH = 62, 7  # a longer headline pushes its row along, and is never cut
_LONGEST_NAME, _LONGEST_WORDS = 100, 400  # characters; the other formats have them whole
_UNWRAPPED = 10_000


def print_results(results: Iterable[Result]) -> None:
    """A row for each result, with its reason and what was read indented below it."""
    # Output to a file or a pipe is not wrapped, so that it can be searched.
    width = max(get_terminal_size((_UNWRAPPED, 0)).columns, 40)
    wrapper = TextWrapper(width, 4 * " ", 6 * " ", break_long_words=False, break_on_hyphens=False)
    click.secho(_row("Verdict", "Tone", "Article"), bold=True)
    for result in results:
        click.echo(_row(result.headline, result.tone, _name(result)))
        for label, detail in _details(result):
            line = f"{label}: {plain(detail)}"
            click.echo(wrapper.fill(line) if width < _UNWRAPPED else f"    {line}")


def _row(verdict: str, tone: str, name: str) -> str:
    return f"{plain(verdict):{_VERDICT_WIDTH}}  {tone:{_TONE_WIDTH}}  {plain(name)}".rstrip()


def _name(result: Result) -> str:
    name = result.title or result.url
    words = (result.part, name) if name else (None if result.origin == "chat" else result.id, result.part)
    named = ": ".join(str(word) for word in (result.group, *words) if word is not None)
    return _shortened(named or str(result.id or ""), _LONGEST_NAME)


def _details(result: Result) -> Iterator[tuple[str, str]]:
    ground = next((signal.sentence for signal in result.signals), None)
    # A short text's wording is never judged, but that is not why it has a verdict.
    first, second = (result.reason, ground) if result.verdict == "not_checked" else (ground, result.reason)
    if why := result.error or first or second:
        yield "Why", why
    if result.text:
        yield "Words", _shortened(result.text, _LONGEST_WORDS)
    if result.language and result.language != ENGLISH:
        yield "Language", language_name(result.language)
    for report in result.coverage:
        yield report.stance_name, f"{report.site}, “{report.title}” {report.url}"
    for note in result.notes:
        yield "Note", note


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"
