"""Writing a ruling, or correcting one."""

from collections.abc import Callable
from http import HTTPStatus

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from desktop.dialogs.base import Dialog
from desktop.remote.client import ServerError
from desktop.remote.desk import Desk
from desktop.session import Session
from desktop.views.panel import Panel
from desktop.views.widgets import Item, down, label, literal, text_box
from desktop.wording import arrival_title
from ml.schema.desk import RATING_LABELS, RATING_NAMES, Case, Correction, DeskRuling, NewRuling, RulingText

_ABOUT = "A ruling is a fact-check on this server. It answers rewordings, translations and screenshots too."


class RulingDialog(Dialog):
    """Whatever the server refuses, the draft stays."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        claim: str = "",
        case: Case | None = None,
        ruling: DeskRuling | None = None,
    ) -> None:
        super().__init__(parent, "Correct the ruling" if ruling else "Rule on a claim", "Publish")
        self._session, self._case, self._ruling = session, case, ruling
        self.claim = text_box("Claim", "As its believers put it", 2)
        self.why = text_box("Reason", "What you found, in a few sentences that can be quoted", 4)
        self.evidence = text_box("Evidence", "Links, one a line", 2)
        self.article, self.rating = QLineEdit(), QComboBox(placeholderText="Choose a rating")
        self.article.setAccessibleName("Your own article")
        self.rating.setAccessibleName("Rating")
        for value, name in RATING_NAMES.items():
            self.rating.addItem(name, value)
        self.claim.setPlainText(ruling.claim if ruling else claim)
        if ruling:
            self.rating.setCurrentIndex(self.rating.findData(ruling.rating))
            self.why.setPlainText(ruling.why)
            self.evidence.setPlainText("\n".join(ruling.evidence))
            self.article.setText(ruling.article_url or "")
        arrivals = case.arrivals if case else []
        self.ticks = {arrival.id: QCheckBox(literal(arrival_title(arrival)[:80])) for arrival in arrivals}
        fields = {
            "Claim": self.claim,
            "Rating": self.rating,
            "Reason": self.why,
            "Evidence": self.evidence,
            "Link to your own article, if there is one": self.article,
        }
        self.setMinimumWidth(620)
        rows = [down(label(name, "muted"), field, spacing=3) for name, field in fields.items()]
        self.arrange(label(_ABOUT, "muted"), *rows, *self._stories_to_label())

    def choose_rating(self, rating: str) -> None:
        self.rating.setCurrentIndex(self.rating.findData(rating))

    def submit(self) -> None:
        if not (self.rating.currentData() and _typed(self.claim) and _typed(self.why)):
            self.show_fault("A ruling needs a claim, a rating and a reason.")
            return
        self.go.setEnabled(False)
        self.worker.submit(self._session.call_desk(self._publisher()), lambda _: self.accept(), self._refused)

    def _stories_to_label(self) -> list[Item]:
        if not self.ticks:
            return []
        panel = Panel()
        panel.show_parts(self.ticks.values())
        panel.setFixedHeight(min(len(self.ticks), 4) * (self.fontMetrics().height() + 9) + 44)
        panel.setEnabled(False)
        self.rating.currentIndexChanged.connect(
            lambda: panel.setEnabled(self.rating.currentData() in RATING_LABELS)
        )
        return [
            down(
                label("A false, true or satire rating also labels those that you tick", "muted"),
                panel,
                spacing=3,
            )
        ]

    def _publisher(self) -> Callable[[Desk], None]:
        """Reads the fields now, for the worker's thread to send."""
        rating = self.rating.currentData()
        fields = {
            "claim": _typed(self.claim),
            "rating": rating,
            "why": _typed(self.why),
            "evidence": _typed(self.evidence).split(),
            "article_url": self.article.text().strip() or None,
        }
        ticked = [key for key, box in self.ticks.items() if box.isChecked() and rating in RATING_LABELS]

        def publish(desk: Desk) -> None:
            if self._ruling:
                self._correct(desk, self._ruling, RulingText(**fields))
            else:
                desk.rule(
                    NewRuling(**fields, case=self._case.id if self._case else None, label_arrivals=ticked)
                )

        return publish

    def _correct(self, desk: Desk, seen: DeskRuling, draft: RulingText) -> None:
        try:
            desk.correct(seen.id, Correction(**dict(draft), version=seen.version))
        except ServerError as error:
            if error.status != HTTPStatus.CONFLICT:
                raise
            self._ruling = newer = desk.ruling(seen.id)
            now = "withdrawn" if newer.withdrawn else f"“{newer.claim}” {newer.rating_name}: {newer.why}"
            raise ValueError(
                f"{newer.by} changed it meanwhile. It is now {now}\nPublish again to replace that."
            ) from None

    def _refused(self, message: str) -> None:
        self.go.setEnabled(True)
        self.show_fault(message)


def _typed(box: QPlainTextEdit) -> str:
    return box.toPlainText().strip()
