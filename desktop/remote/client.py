"""The server's HTTP API, as typed calls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote

import orjson
import requests
from pydantic import BaseModel

from ml.schema.results import AccountResult, Result
from ml.schema.status import JobStatus, SetupStatus
from ml.schema.values import Label
from ml.schema.watch import WatchList

Article = dict[str, Any]

CONNECT_SECONDS = 5
ANSWER_SECONDS = 60
BATCH_SECONDS = 900  # a call full of slow links to one host


class ServerError(Exception):
    """The server refused a call; the message is fit to show."""

    def __init__(self, message: str, status: int = 0, retry_after: float = 5) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


class Unreachable(ServerError):
    """No answer came, so the call may be made again."""


class Health(BaseModel):
    version: str
    model: str | None = None
    role: str | None = None
    proof: str | None = None


class Platform(BaseModel):
    name: str
    title: str
    ready: bool
    needs: str | None = None
    learns: str = ""
    cost_per_link: float = 0
    spent_today: float = 0
    daily_cap: float | None = None


class Question(BaseModel):
    name: str
    question: str
    secret: bool
    value: str


class Login(BaseModel):
    """What a platform needs in order to be connected."""

    name: str
    title: str
    terms: str
    connected: bool
    questions: list[Question]


class StepOutcome(BaseModel):
    message: str = ""
    job: JobStatus | None = None


@dataclass(frozen=True)
class Client:
    address: str
    token: str | None = field(default=None, repr=False)
    local: bool = False

    @property
    def name(self) -> str:
        """Tells one database from another. Local servers share an address, and their port may change."""
        return sha256(f"name:{self.token}".encode()).hexdigest()[:16] if self.local else self.address

    def health(self, challenge: str | None = None) -> Health:
        answer = self.call("GET", "health", params={"challenge": challenge}, seconds=15)
        try:
            return Health.model_validate(answer)
        except ValueError:
            raise self._not_factlight() from None

    def check(self, articles: Sequence[Article]) -> list[Result]:
        wants_text = any(article.get("html") or not article.get("text") for article in articles)
        params = {"text": "true" if wants_text else None}
        answer = self.call("POST", "check/batch", {"articles": articles}, params, BATCH_SECONDS)
        return [Result.model_validate(result) for result in answer["results"]]

    def read_file(self, path: Path) -> JobStatus:
        params: dict[str, str | None] = {"thumbnails": "true"}
        return JobStatus.model_validate(self.call("POST", "parts", path, params, BATCH_SECONDS))

    def accounts(self, references: Sequence[str], stories: bool = False) -> list[AccountResult]:
        answer = self.call("POST", "accounts/lookup", {"accounts": references, "stories": stories})
        return [AccountResult.model_validate(result) for result in answer["results"]]

    def dispute(self, account: str, comment: str) -> None:
        self.call("POST", "feedback", {"account": account, "comment": comment})

    def add_label(self, article: Article, label: Label) -> str:
        story = {key: article.get(key) or None for key in ("url", "title", "text")}
        return str(self.call("POST", "labels", {**story, "label": label})["id"])

    def remove_label(self, label_id: str) -> None:
        try:
            self.call("DELETE", f"labels/{quote(label_id, safe='')}")
        except ServerError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise

    def platforms(self) -> list[Platform]:
        return [Platform.model_validate(p) for p in self.call("GET", "collect/platforms")["platforms"]]

    def collect(self, url: str, platforms: Sequence[str]) -> JobStatus:
        return JobStatus.model_validate(self.call("POST", "collect", {"url": url, "platforms": platforms}))

    def send_for_grouping(self, articles: Sequence[Article]) -> str:
        return str(self.call("POST", "groups/parts", {"articles": articles}, seconds=BATCH_SECONDS)["id"])

    def group(self, parts: Sequence[str]) -> JobStatus:
        return JobStatus.model_validate(self.call("POST", "groups", {"parts": parts}))

    def watched(self, since: str, topic: str | None) -> WatchList:
        return WatchList.model_validate(self.call("GET", "watch", params={"since": since, "topic": topic}))

    def switch_watch(self, on: bool) -> None:
        self.call("POST", "watch/start" if on else "watch/stop", {})

    def dismiss(self, story_id: str) -> None:
        self.call("POST", f"watch/stories/{quote(story_id, safe='')}/dismiss", {})

    def setup(self) -> SetupStatus:
        return SetupStatus.model_validate(self.call("GET", "setup"))

    def set_up(self, step: str) -> StepOutcome:
        return StepOutcome.model_validate(self.call("POST", f"admin/setup/{quote(step, safe='')}", {}))

    def logins(self) -> list[Login]:
        return [Login.model_validate(login) for login in self.call("GET", "admin/platforms")["platforms"]]

    def connect_platform(self, name: str, answers: Mapping[str, str]) -> None:
        self.call("PUT", f"admin/platforms/{quote(name, safe='')}", {"answers": answers})

    def disconnect_platform(self, name: str) -> None:
        self.call("DELETE", f"admin/platforms/{quote(name, safe='')}")

    def retrain(self) -> JobStatus:
        return JobStatus.model_validate(self.call("POST", "admin/retrain", {}))

    def job(self, job_id: str) -> JobStatus:
        return JobStatus.model_validate(self.call("GET", f"jobs/{job_id}"))

    def cancel(self, job_id: str) -> None:
        self.call("POST", f"jobs/{job_id}/cancel", {})

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        params: dict[str, str | None] | None = None,
        seconds: float = ANSWER_SECONDS,
    ) -> Any:
        """A `Path` as the body is uploaded as a form's file; any other body is sent as JSON."""
        files = (
            {"file": (body.name.encode(errors="replace").decode(), body.read_bytes())}
            if isinstance(body, Path)
            else None
        )
        headers = {} if files else {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        with requests.Session() as session:
            session.trust_env = not self.local  # a proxy must never see the owner's token
            try:
                response = session.request(
                    method,
                    f"{self.address}/api/v1/{path}",
                    params=params,
                    data=None if files or body is None else orjson.dumps(body),
                    files=files,
                    headers=headers,
                    auth=lambda request: request,  # else a login from .netrc replaces the token
                    timeout=(CONNECT_SECONDS, seconds),
                    allow_redirects=False,
                )
            except requests.exceptions.SSLError:
                raise ServerError(f"No trusted HTTPS connection could be made to {self.address}.") from None
            except requests.RequestException:
                raise Unreachable(f"The server at {self.address} does not answer.") from None
        return self._read(response)

    def _read(self, response: requests.Response) -> Any:
        status = response.status_code
        if status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE):
            raise Unreachable(f"The server at {self.address} is not available.", status)
        try:
            answer = orjson.loads(response.content or b"null")
            if status < HTTPStatus.MULTIPLE_CHOICES:
                return answer
            message = answer["error"]["message"]
        except (ValueError, KeyError, TypeError):
            if status < HTTPStatus.MULTIPLE_CHOICES:
                raise self._not_factlight() from None
            message = f"The server at {self.address} answered with status {status}."
        wait = response.headers.get("Retry-After", "")
        raise ServerError(message, status, float(wait) if wait.isdecimal() else 5)

    def _not_factlight(self) -> ServerError:
        return ServerError(f"{self.address} is not a Factlight server.")
