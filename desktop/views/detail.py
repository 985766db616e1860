"""One row or story in full: its verdict and each ground for it."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QEvent, Signal

from desktop.batch.dossier import Dossier
from desktop.batch.rows import Entry, Row, host
from desktop.colours import tone
from desktop.views.casework import Casework
from desktop.views.evidence import MarkedText, Timeline
from desktop.views.grounds import account_line, first_posts, grounds
from desktop.views.sheet import Sheet, heading, link
from desktop.views.widgets import STRETCH, Item, across, button, label
from desktop.wording import day, one_line, stories
from ml.schema.display import counted
from ml.schema.results import Result

SHOWN_CHARS = 15_000
SHOWN_LINES = 300
SHOWN_COLUMNS = 30
SHOWN_SITES = 8
SHOWN_NOTES = 20


class DetailView(Sheet):
    account_chosen = Signal(str)
    spreaders_wanted = Signal()

    def __init__(self) -> None:
        self.dossier: Dossier | None = None
        self.casework = Casework()
        super().__init__(self.casework)
        self._draw()

    def show_dossier(self, dossier: Dossier | None) -> None:
        if dossier != self.dossier:
            same_line = dossier and self.dossier and dossier.line.number == self.dossier.line.number
            self.dossier = dossier
            self._draw(keep_place=bool(same_line))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._draw(keep_place=True)  # the marks take their colours when they are made

    def _draw(self, keep_place: bool = False) -> None:
        self.casework.show_dossier(dossier := self.dossier)
        if dossier is None:
            self.show_hint("Select a row to see why it got its verdict.")
            return
        entry, result = dossier.entry, dossier.entry.result or Result()
        parts = [_head(dossier.line, result), self._story(dossier), grounds(result)]
        parts += [self._sharers(result), _text(entry, result), _own_columns(entry)]
        self.show_parts((item for part in parts for item in part), keep_place)

    def _story(self, dossier: Dossier) -> Iterator[Item]:
        if not (rows := dossier.rows):
            return
        yield heading(f"One story in {len(rows):,} rows")
        findings = Counter(row.finding for row in rows).most_common()
        yield label("\n".join(f"{name}: {number:,}" for name, number in findings))
        sites = [site for site, _ in Counter(row.site for row in rows if row.site).most_common()]
        more = f" and {len(sites) - SHOWN_SITES:,} more" if len(sites) > SHOWN_SITES else ""
        facts = [f"On {', '.join(sites[:SHOWN_SITES])}{more}."] if sites else []
        facts += [f"First seen on {day(dossier.line.first_seen)}."] if dossier.line.first_seen else []
        yield label(
            " ".join([*facts, f"The reasons below are those of row {dossier.line.lead + 1:,}."]), "muted"
        )
        if len(noted := [row for row in rows if row.note]) > 1:  # the box below holds only one
            yield heading("Notes on its rows")
            yield from (label(f"Row {row.number + 1:,}: {row.note}") for row in noted[:SHOWN_NOTES])
        if dossier.spreaders:
            yield heading("Who spreads it")
            for account in dossier.spreaders[:3]:
                remark = f"Shared {stories(account.stories_here)} here, {account.flagged_here} flagged."
                yield account_line(account, remark, self.account_chosen.emit)
            yield across(button("See all of its sharers", self.spreaders_wanted.emit, "link"), STRETCH)

    def _sharers(self, result: Result) -> Iterator[Item]:
        if result.sharers:
            yield heading(counted(len(result.sharers), "first post"))
            if sum(sharer.created_at is not None for sharer in result.sharers) > 1:
                yield Timeline(result.sharers)
            yield from first_posts(result.sharers, self.account_chosen.emit)


def _head(line: Row, result: Result) -> Iterator[Item]:
    yield label(line.headline, tone(line.status), 1.1, bold=True)
    yield label(line.title, scale=1.2, bold=True)
    yield from link(host(line.url), line.url)
    if about := " · ".join(filter(None, [result.part, line.strength])):
        yield label(about, "muted")
    if why := result.error or result.reason:
        yield label(why)
    if line.change:
        yield label(f"Since the last check: {line.change}", "accent")


def _text(entry: Entry, result: Result) -> Iterator[Item]:
    whole = "\n".join(filter(None, [result.title, entry.text]))
    if not entry.text and not result.sentences:
        return
    shown = "\n".join(line for line in whole[:SHOWN_CHARS].split("\n")[:SHOWN_LINES] if line.strip())
    yield heading("Text")
    if result.sentences:
        yield label(
            "Underlined red reads like false news; green reads like ordinary reporting.", "muted", 0.92
        )
    if len(whole) > SHOWN_CHARS or whole.count("\n") >= SHOWN_LINES:
        shown += " […]"
    # A weighty sentence from beyond the part that is shown still appears.
    later = [s.text[:2_000] for s in result.sentences if s.text not in shown and s.text in whole]
    yield MarkedText("\n".join([shown, *later]), result.sentences)


def _own_columns(entry: Entry) -> Iterator[Item]:
    filled = [(name, value) for name, value in entry.extra.items() if value not in (None, "")]
    if filled:
        yield heading("Your columns")
    for name, value in filled[:SHOWN_COLUMNS]:
        yield label(one_line(f"{name}: {value}"))
