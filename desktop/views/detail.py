"""One row or story in full: its verdict and each ground for it."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QEvent, Signal

from desktop.batch.details import LineDetails
from desktop.batch.rows import Entry, Row, host
from desktop.views.evidence import MarkedText, Timeline, thumbnail
from desktop.views.grounds import account_line, first_posts, grounds, remarks
from desktop.views.panel import Panel, heading, link
from desktop.views.row_actions import RowActions
from desktop.views.widgets import STRETCH, Item, across, button, down, label
from desktop.wording import day, one_line, stories
from ml.schema.display import counted
from ml.schema.results import Result

SHOWN_CHARS = 15_000
SHOWN_LINES = 300
SHOWN_COLUMNS = 30
SHOWN_SITES = 8
SHOWN_NOTES = 20
THUMBNAIL_SIZE = 120


class DetailView(Panel):
    account_chosen = Signal(str)
    spreaders_wanted = Signal()
    correction_wanted = Signal()

    def __init__(self) -> None:
        self.details: LineDetails | None = None
        self.row_actions = RowActions()
        super().__init__(self.row_actions)
        self._draw()

    def show_details(self, details: LineDetails | None) -> None:
        if details != self.details:
            same_line = details and self.details and details.line.number == self.details.line.number
            self.details = details
            self._draw(keep_place=bool(same_line))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._draw(keep_place=True)  # the marks take their colours when they are made

    def _draw(self, keep_place: bool = False) -> None:
        self.row_actions.show_details(details := self.details)
        if details is None:
            self.show_hint("Select a row to see why it got its verdict.")
            return
        entry, result = details.entry, details.entry.result or Result()
        reasons, words = (
            [self._story(details), grounds(result), self._sharers(result)],
            self._words(details, result),
        )
        # A verdict on a picture is only as good as the words that were read, so those come first.
        middle = [words, *reasons] if entry.row.origin in ("picture", "recording") else [*reasons, words]
        parts = [_head(details.line, result), *middle, _own_columns(entry)]
        self.show_parts((item for part in parts for item in part), keep_place)

    def _story(self, details: LineDetails) -> Iterator[Item]:
        if not (rows := details.rows):
            return
        yield heading(f"One story in {len(rows):,} rows")
        findings = Counter(row.finding for row in rows).most_common()
        yield label("\n".join(f"{name}: {number:,}" for name, number in findings))
        sites = [site for site, _ in Counter(row.site for row in rows if row.site).most_common()]
        more = f" and {len(sites) - SHOWN_SITES:,} more" if len(sites) > SHOWN_SITES else ""
        facts = [f"On {', '.join(sites[:SHOWN_SITES])}{more}."] if sites else []
        facts += [f"First seen on {day(details.line.first_seen)}."] if details.line.first_seen else []
        yield label(
            " ".join([*facts, f"The reasons below are those of row {details.line.lead + 1:,}."]), "muted"
        )
        if len(noted := [row for row in rows if row.note]) > 1:  # the box below holds only one
            yield heading("Notes on its rows")
            yield from (label(f"Row {row.number + 1:,}: {row.note}") for row in noted[:SHOWN_NOTES])
        if details.spreaders:
            yield heading("Who spreads it")
            for account in details.spreaders[:3]:
                remark = f"Shared {stories(account.stories_here)} here, {account.flagged_here} flagged."
                yield account_line(account, remark, self.account_chosen.emit)
            yield across(button("See all of its sharers", self.spreaders_wanted.emit, "link"), STRETCH)

    def _words(self, details: LineDetails, result: Result) -> Iterator[Item]:
        entry, picture = details.entry, thumbnail(details.thumbnail, THUMBNAIL_SIZE)
        has_words = bool(entry.text or result.sentences)
        if has_words or picture:
            source = (
                f"Words of {entry.article.get('id')}"
                if entry.article.get("id") and entry.row.origin
                else "Text"
            )
            yield heading(one_line(source))
        if result.sentences:
            yield label(
                "Underlined red reads like false news; green reads like ordinary reporting.", "muted", 0.92
            )
        words = _marked_text(entry, result) if has_words else STRETCH
        if picture:
            yield across(down(picture, STRETCH), down(words, STRETCH), spacing=10)
        elif words:
            yield words
        if entry.can_be_corrected:
            action = "Correct the words…" if has_words else "Type its words…"
            yield across(button(action, self.correction_wanted.emit, "link"), STRETCH)

    def _sharers(self, result: Result) -> Iterator[Item]:
        if result.sharers:
            yield heading(counted(len(result.sharers), "first post"))
            if sum(sharer.created_at is not None for sharer in result.sharers) > 1:
                yield Timeline(result.sharers)
            yield from first_posts(result.sharers, self.account_chosen.emit)


def _head(line: Row, result: Result) -> Iterator[Item]:
    yield label(line.headline, line.tone, 1.1, bold=True)
    yield label(line.title, scale=1.2, bold=True)
    yield from link(host(line.url), line.url)
    yield from remarks(result, line.strength)
    if line.change:
        yield label(f"Since the last check: {line.change}", "accent")


def _marked_text(entry: Entry, result: Result) -> MarkedText:
    whole = "\n".join(filter(None, [result.title, entry.text]))
    shown = "\n".join(line for line in whole[:SHOWN_CHARS].split("\n")[:SHOWN_LINES] if line.strip())
    if len(whole) > SHOWN_CHARS or whole.count("\n") >= SHOWN_LINES:
        shown += " […]"
    # A weighty sentence from beyond the part that is shown still appears.
    later = [s.text[:2_000] for s in result.sentences if s.text not in shown and s.text in whole]
    return MarkedText("\n".join([shown, *later]), result.sentences)


def _own_columns(entry: Entry) -> Iterator[Item]:
    filled = [(name, value) for name, value in entry.extra.items() if value not in (None, "")]
    if filled:
        yield heading("Your columns")
    for name, value in filled[:SHOWN_COLUMNS]:
        yield label(one_line(f"{name}: {value}"))
