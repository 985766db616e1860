"""One row in full: its verdict and each ground for it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, Signal

from desktop.batch.rows import LABEL_NAMES, Entry, host, one_line
from desktop.colours import tone
from desktop.views.evidence import MarkedText, SignalBar, Timeline, seconds_after_first
from desktop.views.sheet import Sheet, heading, link
from desktop.views.widgets import STRETCH, Item, across, button, down, label
from desktop.wording import BADGE_NAMES, SIGNAL_NAMES, duration, fact_check_note, percent, site_summary
from ml.records import Result

SHOWN_CHARS = 15_000
SHOWN_LINES = 300
SHOWN_COLUMNS = 30
SHOWN_SHARERS = 20


class DetailView(Sheet):
    label_chosen = Signal(object)
    account_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.entry: Entry | None = None
        self._draw()

    def show_entry(self, entry: Entry | None) -> None:
        if entry != self.entry:
            self.entry = entry
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._draw()  # the marks take their colours when they are made

    def _draw(self) -> None:
        if self.entry is None:
            self.show_hint("Select a row to see why it got its verdict.")
            return
        entry, result = self.entry, self.entry.result or Result()
        parts = [self._head(entry, result), _signals(result), _site(result), _fact_checks(result)]
        parts += [self._sharers(result), _text(entry, result), _own_columns(entry)]
        self.show_parts(item for part in parts for item in part)

    def _head(self, entry: Entry, result: Result) -> Iterator[Item]:
        row = entry.row
        yield label(row.headline, tone(row.status), 1.1, bold=True)
        yield label(row.title, scale=1.3, bold=True)
        yield from link(host(row.url), row.url)
        if row.probability is not None:
            yield label(f"Probability of being false: {percent(row.probability)}", "muted")
        if why := result.error or result.reason:
            yield label(why)
        choices = []
        for value, name in LABEL_NAMES.items():
            choice = button(name, partial(self.label_chosen.emit, None if value == row.label else value))
            choice.setProperty("kind", "chosen" if value == row.label else "")
            choice.setToolTip(f"Label as {name.lower()} ({name[0]})")
            choices.append(choice)
        yield across(label("Your label", "muted", wrap=False), *choices, STRETCH, spacing=6)

    def _sharers(self, result: Result) -> Iterator[Item]:
        if not result.sharers:
            return
        yield heading("First posts")
        delays = seconds_after_first(result.sharers)
        if sum(delay is not None for delay in delays) > 1:
            yield Timeline(result.sharers)
        for sharer, delay in list(zip(result.sharers, delays, strict=True))[:SHOWN_SHARERS]:
            name = (sharer.handle or sharer.account)[:28]
            account = button(name, partial(self.account_chosen.emit, sharer.account), "link")
            badge = label(BADGE_NAMES[sharer.badge], tone(sharer.badge), wrap=False)
            when = f", {duration(delay)} later" if delay else ""
            note = label(f"{sharer.kind.capitalize()}{when}. {sharer.summary}", "muted", 0.92)
            yield down(across(account, STRETCH, badge), note, spacing=0)


def _signals(result: Result) -> Iterator[Item]:
    if not result.signals:
        return
    yield heading("Why")
    scale = max(3, *(abs(signal.contribution) for signal in result.signals))
    for signal in result.signals:
        bar = SignalBar(signal.contribution / scale)
        bar.setToolTip(f"{signal.contribution:+.2f} on the log-odds of being false")
        yield across(label(SIGNAL_NAMES[signal.name], bold=True, wrap=False), STRETCH, bar)
        yield label(signal.sentence)


def _site(result: Result) -> Iterator[Item]:
    if (source := result.source) and (source.ratings or site_summary(result)):
        yield heading("Site")
        if summary := site_summary(result):
            yield label(summary)
        for rating in source.ratings:
            dated = f" ({rating.date})" if rating.date else ""
            yield label(f"{rating.publisher}{dated}: {rating.grade}", tone(rating.grade))


def _fact_checks(result: Result) -> Iterator[Item]:
    if result.fact_checks:
        yield heading("Fact-checks")
    for check in result.fact_checks[:5]:
        rating = label(one_line(check.rating or "Not rated"), tone(check.ruling), bold=True)
        claim, note = label(f"“{one_line(check.claim)}”"), label(fact_check_note(check), "muted", 0.92)
        yield down(rating, claim, note, *link("Read the fact-check", check.url), spacing=2)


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
