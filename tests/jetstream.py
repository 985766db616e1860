"""Bluesky's Jetstream v2 on loopback, as strict about its parameters and cursors as the real one."""

import json
import socket
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from urllib.parse import parse_qs, urlsplit

import zstandard
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response
from websockets.sync.server import serve

from tests.server.collectors.fakes.bluesky import record_key

METHOD = "network.bsky.jetstream.subscribeEvents"
POST, REPOST = "app.bsky.feed.post", "app.bsky.feed.repost"
CID = "bafyrei" + "a" * 52
PARAMETERS = {"collections", "dids", "kinds", "cursor", "maxMessageSizeBytes", "zstdDictionary"}


def stamp(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def did(author):
    """As FakeBluesky knows them."""
    return f"did:plc:user{author}"


def frame(kind, **payload):
    return json.dumps({"$type": "message", "payload": {"$type": f"{METHOD}#{kind}", **payload}})


def post_record(links, text, at, **more):
    """The first link as a card, and the others in the text."""
    record = {"$type": POST, "createdAt": stamp(at), "langs": ["en"], "text": text, **more}
    if links:
        card = {"uri": links[0], "title": "A page", "description": ""}
        record["embed"] = {"$type": "app.bsky.embed.external", "external": card}
    if links[1:]:
        features = [{"$type": "app.bsky.richtext.facet#link", "uri": link} for link in links[1:]]
        record["facets"] = [{"index": {"byteStart": 0, "byteEnd": 1}, "features": features}]
    return record


@cache
def _dictionary():
    records = (post_record([f"https://example.org/{n}"], f"Post {n * n}", 1.7e9 + n) for n in range(500))
    return zstandard.train_dictionary(4096, [frame("commit", record=record).encode() for record in records])


def _reply(status, body, content_type="application/json"):
    body = body if isinstance(body, bytes) else json.dumps({"error": body, "message": body}).encode()
    return Response(
        status, "", Headers({"Content-Type": content_type, "Content-Length": str(len(body))}), body
    )


class Jetstream:
    def __init__(self):
        self.log = []  # (time, collection, frame); an event's sequence number is its place, from one
        self.oldest = 1  # the first that can still be replayed
        self.queries = []
        self.is_down = False
        self.rewinds = 0  # seconds by which a time cursor starts early, which may be an hour
        self._listeners, self._news = set(), threading.Condition()
        self._server = serve(
            self._tail,
            "127.0.0.1",
            0,
            subprotocols=["xrpc.v1.json"],
            process_request=self._vet,
            compression=None,
            close_timeout=0.1,
        )
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/xrpc"
        self.env = {"FACTLIGHT_JETSTREAM_URL": self.url}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.drop()
        self._server.shutdown()

    @property
    def listeners(self):
        return len(self._listeners)

    def drop(self):
        """Cut every connection, without a goodbye."""
        for connection in list(self._listeners):
            with suppress(OSError):
                connection.socket.shutdown(socket.SHUT_RDWR)

    def expire(self):
        """Lose the ability to replay all that has been sent so far."""
        self.oldest = len(self.log) + 1

    def raw(self, text, at=None, collection=None):
        with self._news:
            self.log.append((at or time.time(), collection, text))
            self._news.notify_all()

    def event(self, kind, author, at=None, **payload):
        at = at or time.time()
        head = {"seq": len(self.log) + 1, "did": did(author), "time": stamp(at)}
        self.raw(frame(kind, **head | payload), at, payload.get("collection"))

    def commit(self, author, collection, record, at=None, rkey=None, operation="create"):
        """Returns the record's address."""
        rkey = rkey or record_key(at or time.time(), len(self.log))
        content = {} if operation == "delete" else {"cid": CID, "record": record}
        head = {"collection": collection, "operation": operation, "rev": "3kaaaaaaaaaaa", "rkey": rkey}
        self.event("commit", author, at, **head, **content)
        return f"at://{did(author)}/{collection}/{rkey}"

    def post(self, author, *links, text="Worth a read", at=None, **more):
        return self.commit(author, POST, post_record(links, text, at or time.time(), **more), at)

    def repost(self, author, uri, at=None):
        record = {"$type": REPOST, "subject": {"uri": uri, "cid": CID}, "createdAt": stamp(time.time())}
        return self.commit(author, REPOST, record, at)

    def delete(self, uri, at=None):
        author, collection, rkey = uri.removeprefix(f"at://{did('')}").split("/")
        self.commit(author, collection, None, at, rkey, "delete")

    def close_account(self, author, status="deleted"):
        upstream = {"seq": 1, "did": did(author), "time": stamp(time.time())}
        self.event("account", author, account=upstream | {"active": False, "status": status})

    def resync(self, author):
        """The account's posts and reposts all come again, as new records under their old keys."""
        upstream = {"seq": 1, "did": did(author), "time": stamp(time.time()), "rev": "3kaaaaaaaaaaa"}
        earlier = [json.loads(text)["payload"] for _, kind, text in self.log if kind in (POST, REPOST)]
        self.event("sync", author, sync=upstream)
        for old in earlier:
            if (old["did"], old["operation"]) == (did(author), "create"):
                self.commit(author, old["collection"], old["record"], rkey=old["rkey"])

    def rename(self, author, handle):
        upstream = {"seq": 1, "did": did(author), "time": stamp(time.time())}
        self.event("identity", author, identity=upstream | {"handle": handle})

    def hide(self, author, hidden=True):
        values = [{"val": "!no-unauthenticated"}] * hidden
        labels = {"$type": "com.atproto.label.defs#selfLabels", "values": values}
        self.commit(author, "app.bsky.actor.profile", {"labels": labels}, rkey="self", operation="update")

    def opt_out(self, author):
        record = {"hideFromAlgorithmicRecommendations": True}
        self.commit(author, "app.bsky.actor.contentVisibilityDeclaration", record, rkey="self")

    def _vet(self, connection, request):
        parts = urlsplit(request.path)
        query = parse_qs(parts.query)
        cursor = query.get("cursor", ["0"])[0]
        if self.is_down:
            return _reply(503, "Unavailable")
        if parts.path == "/xrpc/network.bsky.jetstream.getZstdDictionary":
            return _reply(200, _dictionary().as_bytes(), "application/octet-stream")
        if parts.path != f"/xrpc/{METHOD}":
            return _reply(404, "NotFound")
        self.queries.append(query)
        if query.keys() - PARAMETERS or not cursor.isdecimal():
            return _reply(400, "InvalidRequest")
        if query.get("zstdDictionary", [str(_dictionary().dict_id())]) != [str(_dictionary().dict_id())]:
            return _reply(400, "UnknownZstdDictionary")
        if 0 < int(cursor) < self.oldest:
            return _reply(400, "CursorTooOld")
        connection.query, connection.start = query, self._start(int(cursor))
        return None

    def _start(self, cursor):
        """The place in the log to start from, and the notice to give first."""
        if cursor >= 10**15:
            later = (
                place for place, (at, *_) in enumerate(self.log) if round((at + self.rewinds) * 1e6) >= cursor
            )
            place = next(later, len(self.log))
            return (self.oldest - 1, "OutdatedCursor") if place < self.oldest - 1 else (place, None)
        if cursor > len(self.log) + 1:
            return len(self.log), "FutureCursor"
        return cursor - 1 if cursor else len(self.log), None

    def _tail(self, connection):
        (place, notice), wanted = connection.start, connection.query.get("collections")
        packer = zstandard.ZstdCompressor(dict_data=_dictionary())

        def send(text):
            connection.send(packer.compress(text.encode()) if "zstdDictionary" in connection.query else text)

        self._listeners.add(connection)
        with suppress(ConnectionClosed, OSError):
            if notice:
                send(frame("info", name=notice))
            while connection.close_code is None:
                with self._news:
                    self._news.wait_for(lambda start=place: len(self.log) > start, 0.1)
                for _, collection, text in self.log[place:]:
                    place += 1
                    if not (collection and wanted) or collection in wanted:
                        send(text)
        self._listeners.discard(connection)
