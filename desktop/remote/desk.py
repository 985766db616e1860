"""The desk's part of the server's API."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from desktop.remote.client import Client
from ml.schema.desk import (
    Answer,
    Case,
    CaseChange,
    CaseList,
    CaseView,
    Correction,
    DeskRuling,
    Merge,
    NewNote,
    NewRow,
    NewRows,
    NewRuling,
    RulingList,
    SentRows,
    Split,
)


class Desk(NamedTuple):
    client: Client

    def cases(self, view: CaseView, words: str = "", offset: int = 0, limit: int = 100) -> CaseList:
        params = {"view": view, "q": words or None, "offset": str(offset), "limit": str(limit)}
        return CaseList.model_validate(self.client.call("GET", "cases", params=params))

    def case(self, case_id: int) -> Case:
        return Case.model_validate(self.client.call("GET", f"cases/{case_id}"))

    def change(self, case_id: int, change: CaseChange) -> None:
        self._send("PATCH", f"cases/{case_id}", change)

    def add_note(self, case_id: int, text: str) -> None:
        self._send("POST", f"cases/{case_id}/notes", NewNote(text=text))

    def merge(self, case_id: int, into: int) -> None:
        self._send("POST", f"cases/{case_id}/merge", Merge(into=into))

    def split(self, case_id: int, arrivals: list[int]) -> None:
        self._send("POST", f"cases/{case_id}/split", Split(arrivals=arrivals))

    def answer(self, case_id: int, ruling_id: int) -> None:
        self._send("POST", f"cases/{case_id}/answer", Answer(ruling=ruling_id))

    def send_rows(self, rows: Sequence[NewRow]) -> list[int]:
        return SentRows.model_validate(self._send("POST", "cases", NewRows(rows=list(rows)))).cases

    def rulings(self, words: str = "") -> RulingList:
        return RulingList.model_validate(self.client.call("GET", "rulings", params={"q": words or None}))

    def ruling(self, ruling_id: int) -> DeskRuling:
        return DeskRuling.model_validate(self.client.call("GET", f"rulings/{ruling_id}"))

    def rule(self, ruling: NewRuling) -> None:
        self._send("POST", "rulings", ruling)

    def correct(self, ruling_id: int, correction: Correction) -> None:
        self._send("PUT", f"rulings/{ruling_id}", correction)

    def withdraw(self, ruling_id: int) -> None:
        self.client.call("DELETE", f"rulings/{ruling_id}")

    def _send(self, method: str, path: str, body: BaseModel) -> object:
        return self.client.call(method, path, body.model_dump(mode="json", exclude_unset=True))
