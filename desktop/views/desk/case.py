"""One case, and what an analyst can do with it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog

from desktop.dialogs.picker import Picker
from desktop.dialogs.ruling import RulingDialog
from desktop.remote.desk import Desk
from desktop.session import Session
from desktop.views.desk.case_parts import arrival_parts, history_parts, ruling_parts
from desktop.views.desk.columns import CASES, RULINGS
from desktop.views.panel import Panel, heading
from desktop.views.widgets import STRETCH, Item, across, button, confirm, down, frame, label, text_box
from desktop.wording import one_line
from desktop.worker import Worker
from ml.schema.desk import STATUS_NAMES, Case, CaseChange, CaseSummary, DeskRuling, claim_to_rule_on
from ml.schema.display import counted


class CasePanel(Panel):
    """It is drawn again only when the case has changed. Ticks and an unsent note outlast that."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        self.case_id: int | None = None
        self.shown: Case | None = None
        self.analysts: list[str] = []
        self.ticks: dict[int, QCheckBox] = {}
        self._session = session
        self._drafts: dict[int, str] = {}
        self.status, self.assignee = QComboBox(), QComboBox(minimumContentsLength=12)
        self.status.setAccessibleName("Status")
        self.assignee.setAccessibleName("Assignee")
        self.note = text_box("Note", "A note that the whole team sees", 2)
        self.add_note, self.rule = button("Add note", self._add_note), button("Rule…", self._rule, "primary")
        self.merge, self.split = button("Merge into…", self._merge), button("Split off ticked", self._split)
        self.answer = button("Use a ruling…", self._answer)
        self._controls = frame(
            down(
                across(self.status, self.assignee, grow=self.assignee),
                across(self.note, self.add_note, grow=self.note),
                across(self.merge, self.split, STRETCH, self.answer, self.rule, spacing=5),
                margin=8,
                spacing=6,
            )
        )
        super().__init__(self._controls)
        self.setMinimumWidth(self._controls.sizeHint().width() + 8)
        self._worker = Worker(self)
        self._worker.failed.connect(session.failed)
        self.status.activated.connect(self._set_status)
        self.assignee.activated.connect(self._assign)
        self.open(None)

    def open(self, case_id: int | None) -> None:
        if case_id != self.case_id:
            self._controls.setEnabled(False)  # they would act on the case that is still shown
        self.case_id = case_id
        if case_id is None:
            self._worker.forget()
            self._show(None)
        else:
            self._worker.replace(self._session.call_desk(lambda desk: desk.case(case_id)), self._show)

    def forget_drafts(self) -> None:
        self.open(None)
        self._drafts.clear()

    def _show(self, case: Case | None) -> None:
        former, self.shown = self.shown, case
        is_same = bool(former and case and former.id == case.id)
        ticked = self._ticked() if is_same else []
        self._controls.setVisible(case is not None)
        self._controls.setEnabled(True)
        if not is_same:
            if former:
                self._drafts[former.id] = self.note.toPlainText()
            # A colleague may have merged it into this one, and the unsent note follows.
            drafts = (self._drafts.pop(key, "") for key in {self.case_id or 0, case.id if case else 0})
            self.note.setPlainText("\n".join(filter(None, drafts)))
        if case is None:
            self.ticks = {}
            self.show_hint("Select a case to see what arrived about it.")
            return
        self.case_id = case.id
        self._fill_controls(case)
        if case != former:
            self.ticks = (
                {a.id: QCheckBox(a.kind_name) for a in case.arrivals} if case.arrival_count > 1 else {}
            )
            for key, box in self.ticks.items():
                box.setChecked(key in ticked)
                box.toggled.connect(self._enable_split)
            self.show_parts(self._parts(case), keep_place=is_same)
        self._enable_split()

    def _fill_controls(self, case: Case) -> None:
        statuses = {key: name for key, name in STATUS_NAMES.items() if key != "ruled" or case.status == key}
        names = {name: name for name in (*self.analysts, case.assignee) if name}
        for box, choices, chosen in (
            (self.status, statuses, case.status),
            (self.assignee, {"": "Not assigned"} | names, case.assignee or ""),
        ):
            if not box.view().isVisible():
                box.clear()
                for key, name in choices.items():
                    box.addItem(name, key)
                box.setCurrentIndex(box.findData(chosen))
        self.status.setEnabled(case.status != "ruled")
        for widget in (self.rule, self.answer):
            widget.setVisible(case.ruling is None or case.ruling.withdrawn)

    def _parts(self, case: Case) -> Iterator[Item]:
        yield label(one_line(case.title), scale=1.2, bold=True)
        waiting = f" · {counted(case.waiting, 'person is', 'people are')} waiting for an answer"
        yield label(f"Case {case.id}{waiting if case.waiting else ''}", "muted")
        if ruling := case.ruling:
            yield from ruling_parts(ruling)
            if not ruling.withdrawn:
                correct = button("Correct…", partial(self._correct, ruling), "link")
                yield across(
                    correct, button("Withdraw…", partial(self._withdraw, ruling), "link"), STRETCH, spacing=16
                )
        some = f"The first {len(case.arrivals)} of " if len(case.arrivals) < case.arrival_count else ""
        yield heading(some + counted(case.arrival_count, "arrival"))
        for arrival in case.arrivals:
            kind = self.ticks.get(arrival.id) or label(arrival.kind_name, "muted")
            yield down(kind, *arrival_parts(arrival), spacing=2, margin=2)
        yield from history_parts(case.history)

    def _ticked(self) -> list[int]:
        return [key for key, box in self.ticks.items() if box.isChecked()]

    def _enable_split(self) -> None:
        self.split.setEnabled(bool(self.shown and 0 < len(self._ticked()) < self.shown.arrival_count))

    def _act(self, action: Callable[[Desk], object], done: Callable[[], object] = lambda: None) -> None:
        """Refused or not, the case is loaded again, since a refusal means that a colleague changed it."""

        def ended(_: object) -> None:
            done()
            self.changed.emit()

        def refused(message: str) -> None:
            self._session.failed.emit(message)
            self.add_note.setEnabled(True)
            self.changed.emit()

        self._worker.submit(self._session.call_desk(action), ended, refused)

    def _change(self, **fields: object) -> None:
        if case := self.shown:
            self._act(lambda desk: desk.change(case.id, CaseChange.model_validate(fields)))

    def _set_status(self) -> None:
        if self.shown and self.status.currentData() != self.shown.status:
            self._change(status=self.status.currentData(), expect_status=self.shown.status)

    def _assign(self) -> None:
        if self.shown:
            self._change(assignee=self.assignee.currentData(), expect_assignee=self.shown.assignee or "")

    def _add_note(self) -> None:
        if not (case := self.shown) or not (text := self.note.toPlainText()).strip():
            return

        def sent() -> None:
            self.add_note.setEnabled(True)
            if self.shown and self.shown.id == case.id:
                self.note.setPlainText(self.note.toPlainText().removeprefix(text))
            else:
                self._drafts[case.id] = self._drafts.get(case.id, "").removeprefix(text)

        self.add_note.setEnabled(False)
        self._act(lambda desk: desk.add_note(case.id, text.strip()), sent)

    def _split(self) -> None:
        if case := self.shown:
            self.split.setEnabled(False)
            self._act(partial(Desk.split, case_id=case.id, arrivals=self._ticked()))

    def _merge(self) -> None:
        if not (case := self.shown):
            return

        def others(desk: Desk, words: str) -> list[CaseSummary]:
            found = [*desk.cases("open", words).cases, *desk.cases("ruled", words).cases]
            return [other for other in found if other.id != case.id]

        about = f"The arrivals and notes of “{one_line(case.title)}” move to the case that you select."
        words = ("Merge into another case", about, "Merge")
        self._run(
            Picker(
                self.window(),
                self._session,
                words,
                CASES,
                others,
                lambda desk, into: desk.merge(case.id, into.id),
            )
        )

    def _answer(self) -> None:
        if not (case := self.shown):
            return

        def standing(desk: Desk, words: str) -> list[DeskRuling]:
            return [ruling for ruling in desk.rulings(words).rulings if not ruling.withdrawn]

        words = (
            "Answer with a ruling",
            "Everyone who asked about this case gets the ruling that you select.",
            "Answer",
        )
        self._run(
            Picker(
                self.window(),
                self._session,
                words,
                RULINGS,
                standing,
                lambda desk, ruling: desk.answer(case.id, ruling.id),
            )
        )

    def _rule(self) -> None:
        if case := self.shown:
            claims = (claim_to_rule_on(a.url, a.title, a.text) for a in case.arrivals)
            self._run(RulingDialog(self.window(), self._session, next(filter(None, claims), ""), case))

    def _correct(self, ruling: DeskRuling) -> None:
        self._run(RulingDialog(self.window(), self._session, ruling=ruling))

    def _withdraw(self, ruling: DeskRuling) -> None:
        question = "Withdraw this ruling? It then answers nobody. Its history is kept."
        confirm(self, question, "Withdraw", lambda: self._act(lambda desk: desk.withdraw(ruling.id)))

    def _run(self, dialog: QDialog) -> None:
        dialog.finished.connect(self.changed)
        dialog.open()
