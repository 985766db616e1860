"""One account's badge, the stories behind it, and disputing it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog

from desktop.batch.rows import host
from desktop.batch.sharers import Spreader
from desktop.colours import tone
from desktop.views.panel import Panel, heading, link
from desktop.views.widgets import STRETCH, Item, across, button, down, label
from desktop.wording import account_name, one_line, stories
from ml.schema.results import AccountResult

SHOWN_STORIES = 50


class AccountRecord(Panel):
    rows_wanted = Signal()
    disputed = Signal(str, str)  # an account, and what is wrong with its record

    def show_record(self, account: AccountResult, listed: AccountResult) -> None:
        """`listed` is the same account as the table has it."""
        self.show_parts(self._parts(account, listed))

    def _parts(self, account: AccountResult, listed: AccountResult) -> Iterator[Item]:
        yield label("Failed" if account.error else account.badge_name, tone(account.badge), 1.1, bold=True)
        yield label(account_name(account), scale=1.3, bold=True)
        yield label(account.error or account.summary)
        if isinstance(listed, Spreader):
            yield heading("In this batch")
            yield label(f"Shared {stories(listed.stories_here)}, of which {listed.flagged_here:,} flagged.")
            yield across(button("Show the rows that it shared", self.rows_wanted.emit, "link"), STRETCH)
        if not account.stories:
            return
        yield heading("Behind its badge")
        yield across(button("Dispute this record…", partial(self._ask_why, account.account), "link"), STRETCH)
        for story in account.stories[:SHOWN_STORIES]:
            ground = label(story.ground_name, tone(story.ground), 0.92, bold=True)
            title = label(one_line(story.title or story.url or "Untitled"))
            yield down(ground, title, *link(host(story.url or ""), story.url), spacing=1)
        if len(account.stories) > SHOWN_STORIES:
            yield label(f"And {len(account.stories) - SHOWN_STORIES:,} more.", "muted")

    def _ask_why(self, account: str) -> None:
        dialog = QInputDialog(self)
        dialog.setWindowTitle("Dispute this record")
        dialog.setLabelText("What is wrong with it? The server's admin will read this.")
        dialog.textValueSelected.connect(lambda comment: self.disputed.emit(account, comment))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
