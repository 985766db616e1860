"""The grounds of a result, as parts of a panel. A batch's rows and Watch's stories share them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from desktop.batch.reasons import marked_sentences, site_summary
from desktop.batch.rows import is_firm
from desktop.colours import tone
from desktop.views.evidence import seconds_after_first
from desktop.views.panel import heading, link
from desktop.views.widgets import STRETCH, Item, across, button, down, label
from desktop.wording import (
    account_name,
    at_stake,
    duration,
    fact_check_note,
    in_language,
    one_line,
    report_note,
)
from ml.schema.display import GRADE_NAMES, counted
from ml.schema.results import AccountResult, Result, Sharer

SHOWN_SHARERS = 20
SHOWN_QUOTES = 5
AccountChosen = Callable[[str], object]


def grounds(result: Result) -> Iterator[Item]:
    for part in (_signals, _fact_checks, _coverage, _searches, _quotes, _site):
        yield from part(result)


def remarks(result: Result, strength: str) -> Iterator[Item]:
    """What goes under the title: what was checked, and what was and was not read."""
    if about := " · ".join(filter(None, [result.part, in_language(result.language), strength])):
        yield label(about, "muted")
    if result.stake:
        yield label(at_stake(result.stake), bold=True)
    if why := result.error or result.reason:
        yield label(why)
    yield from (label(note, "muted") for note in result.notes)


def account_line(account: AccountResult, remark: str, chosen: AccountChosen) -> Item:
    name: Item = label("An account", wrap=False)
    if getattr(account, "named", True):
        name = button(account_name(account)[:22], partial(chosen, account.account), "link")
    badge = label(account.badge_name, tone(account.badge), 0.92, wrap=False)
    return down(across(name, STRETCH, badge), label(f"{remark} {account.summary}", "muted", 0.92), spacing=0)


def first_posts(sharers: Sequence[Sharer], chosen: AccountChosen) -> Iterator[Item]:
    for sharer, delay in zip(sharers[:SHOWN_SHARERS], seconds_after_first(sharers), strict=False):
        remark = sharer.kind.capitalize() + (f", {duration(delay)} later." if delay else ".")
        if sharer.acts_with:
            remark += f" Posts the same links together with {counted(len(sharer.acts_with), 'other')} here."
        yield account_line(sharer, remark, chosen)


def _signals(result: Result) -> Iterator[Item]:
    if result.signals:
        yield heading("Why")
    for signal in result.signals:
        effect = label(signal.effect or "", "bad" if signal.contribution > 0 else "good", 0.92, wrap=False)
        yield down(
            across(label(signal.title, bold=True, wrap=False), STRETCH, effect),
            label(signal.sentence),
            spacing=1,
        )


def _quotes(result: Result) -> Iterator[Item]:
    if marked := marked_sentences(result):
        yield heading("Marked sentences")
    for sentence in marked[:SHOWN_QUOTES]:
        name = [label(sentence.technique_name, "bad", 0.92, bold=True)] if sentence.technique_name else []
        yield down(*name, label(f"“{' '.join(sentence.text[:600].split())}”"), spacing=1)
    searched = {search.claim for search in result.searches}
    if claims := [claim for claim in result.claims if claim not in searched]:
        yield heading("Worth checking")
    for claim in claims:
        yield label(f"“{' '.join(claim[:600].split())}”")


def _site(result: Result) -> Iterator[Item]:
    if (source := result.source) and (source.ratings or site_summary(result) or not source.grade):
        yield heading("Site")
        if summary := site_summary(result) or (not source.grade and source.grade_name):
            yield label(summary)
        for rating in source.ratings:
            dated = f" ({rating.date})" if rating.date else ""
            yield label(f"{rating.publisher}{dated}: {GRADE_NAMES[rating.grade]}", tone(rating.grade), 0.92)


def _fact_checks(result: Result) -> Iterator[Item]:
    if result.fact_checks:
        yield heading("Fact-checks")
    for check in result.fact_checks[:5]:
        rating = label(
            one_line(check.rating or "No rating given"),
            tone(check.ruling if is_firm(check) else None),
            bold=True,
        )
        claim, note = label(f"“{one_line(check.claim)}”"), label(fact_check_note(check), "muted", 0.92)
        yield down(rating, claim, note, *link("Read the fact-check", check.url), spacing=2)


def _coverage(result: Result) -> Iterator[Item]:
    if result.coverage:
        yield heading("What outlets report")
    for report in result.coverage:
        stance = label(report.stance_name, tone(report.stance), bold=True)
        yield down(stance, label(one_line(report.title)), *link(report_note(report), report.url), spacing=2)


def _searches(result: Result) -> Iterator[Item]:
    if result.searches:
        yield heading("Search further")
        yield label("A click sends the claim to that service.", "muted", 0.92)
    for claim, searches in groupby(result.searches, attrgetter("claim")):
        links = (item for search in searches for item in link(search.service, search.url))
        yield down(label(f"“{one_line(claim)}”"), *links, spacing=2)
