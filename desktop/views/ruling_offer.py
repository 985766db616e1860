"""After a short message is labelled false, the offer to make it a ruling. It never takes the keyboard."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from desktop.dialogs.ruling import RulingDialog
from desktop.session import Session
from desktop.views.widgets import across, button, label
from desktop.wording import short_heading


class RulingOffer(QFrame):
    def __init__(self, session: Session, tell: Callable[[str], object]) -> None:
        super().__init__()
        self.setObjectName("advice")
        self._session, self._tell, self._claim = session, tell, ""
        self.message, self.accept = label(), button("Make it a ruling…", self._rule)
        decline = button("Not now", self.hide, "link")
        self.setLayout(across(self.message, self.accept, decline, grow=self.message, margin=6, spacing=12))
        self.setContentsMargins(6, 0, 6, 0)
        self.hide()
        session.opened.connect(self.hide)

    def offer(self, claim: str | None) -> None:
        self._claim = claim or ""
        self.message.setText(
            f"The label holds only for the very words “{short_heading(self._claim)}”. "
            "A ruling also answers rewordings and translations."
        )
        self.setVisible(bool(claim))

    def _rule(self) -> None:
        dialog = RulingDialog(self.window(), self._session, self._claim)
        dialog.choose_rating("false")
        dialog.accepted.connect(self.hide)
        dialog.accepted.connect(
            lambda: self._tell("The ruling is published. Check Again applies it to this batch.")
        )
        dialog.open()
