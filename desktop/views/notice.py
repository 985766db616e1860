"""A fault, said once above the page without stopping the user."""

from PySide6.QtWidgets import QFrame

from desktop.views.widgets import across, button, label


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.message = label()
        self.setLayout(
            across(self.message, button("Dismiss", self.hide, "link"), grow=self.message, margin=10)
        )
        self.hide()

    def say(self, message: str) -> None:
        self.message.setText(message)
        self.show()
