"""What the three fakes share: a world of posts, a request log, and faults on demand."""

import json
import random
import threading
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

SECRET = "s3cret-credential"


@dataclass
class FakePost:
    number: int
    author: int
    at: float
    links: list[str]
    text: str = "Worth a read"
    reply_to: "FakePost | None" = None
    repost_of: "FakePost | None" = None
    reposters: list[int] = field(default_factory=list)  # oldest first, a second apart
    likers: list[int] = field(default_factory=list)
    found_by: str | None = None  # a link whose search returns it, although it does not show that link
    private: bool = False
    edited_into: "FakePost | None" = None


class Request(NamedTuple):
    path: str
    lists: dict[str, list[str]]
    headers: dict[str, str]
    body: bytes

    @property
    def query(self):
        return {name: values[0] for name, values in self.lists.items()}


class Refusal(Exception):
    def __init__(self, status, body, headers=None):
        self.reply = status, body, headers or {}


def stamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def seconds_of(text, default=None):
    return datetime.fromisoformat(text).timestamp() if text else default


class FakePlatform:
    name: str

    def __init__(self):
        self.posts: list[FakePost] = []
        self.requests: list[Request] = []
        self.answered: list[tuple[Request, object]] = []
        self.hidden_authors: set[int] = set()
        self.opted_out: set[int] = set()
        self.limited_authors: set[int] = set()
        self.deleted_authors: set[int] = set()
        self._faults: list[dict] = []
        self._numbers = iter(range(1, 10**6))
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def write_settings(self, home):
        with (home / "settings.env").open("a", encoding="utf-8") as file:
            file.writelines(f"{name}={value}\n" for name, value in self.env.items())

    def post(self, author, at, *links, **details):
        self.posts.append(FakePost(next(self._numbers), author, round(at, 3), list(links), **details))
        return self.posts[-1]

    def share(self, url, count, age=6 * 3600, spread=5 * 3600, first_author=1):
        """`count` posts by as many authors, returned oldest first."""
        chance, start = random.Random(count), time.time() - age
        moments = sorted(start + chance.random() * spread for _ in range(count))
        return [self.post(first_author + i, at, url) for i, at in enumerate(moments)]

    def fail(self, path, status, times=1, after=0, headers=None, body=None):
        """Spoil requests whose path holds `path`, once `after` have passed. Status None never answers."""
        body = body or {"error": "Refused", "message": f"Bad credential {SECRET}", "detail": SECRET}
        self._faults.append(
            {"path": path, "times": times, "after": after, "reply": (status, body, headers or {})}
        )

    def asked(self, path):
        return [request for request in self.requests if path in request.path]

    def visible(self):
        """Newest first, as every platform answers."""
        living = [post for post in self.posts if post.author not in self.deleted_authors]
        return sorted(living, key=lambda post: (post.at, post.number), reverse=True)

    def replies_to(self, post):
        return [other for other in self.posts if other.reply_to is post]

    def handle(self, request):
        self.requests.append(request)
        for fault in self._faults:
            if fault["path"] in request.path and fault["times"]:
                fault["after"] -= 1
                if fault["after"] < 0:
                    fault["times"] -= 1
                    return fault["reply"]
        try:
            self.answered.append((request, body := self.answer(request)))
        except Refusal as refusal:
            return refusal.reply
        return 200, body, {}


def _handler_for(platform):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts = urlsplit(self.path)
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name.lower(): value for name, value in self.headers.items()}
            status, body, extra = platform.handle(Request(parts.path, parse_qs(parts.query), headers, sent))
            if status is None:
                platform._closing.wait()
                return
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in ({"Content-Type": "application/json; charset=utf-8"} | extra).items():
                self.send_header(name, str(value))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    return Handler
