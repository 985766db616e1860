import json
import time
from base64 import urlsafe_b64encode
from math import inf
from urllib.parse import parse_qsl, urlsplit

from tests.server.collectors.fakes.platform import SECRET, FakePlatform, Refusal, seconds_of, stamp

CID = "bafyreiaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"


def _jwt(serial, lifetime):
    parts = [
        {"alg": "none"},
        {"sub": "did:plc:operator", "jti": str(serial), "exp": int(time.time()) + lifetime},
    ]
    return ".".join(
        [*(urlsafe_b64encode(json.dumps(p).encode()).decode().rstrip("=") for p in parts), "c2ln"]
    )


def _indexed(link):
    """Search forgives "www.", a last slash and a few trackers, but not the scheme or other parameters."""
    parts = urlsplit(link)
    query = sorted(pair for pair in parse_qsl(parts.query) if not pair[0].startswith(("utm_", "fbclid")))
    return parts.scheme, parts.netloc.removeprefix("www."), parts.path.rstrip("/"), query


def _paths(path, value):
    """A record's strings, each under the path that the backlink index gives it."""
    if isinstance(value, dict):
        return [found for name, child in value.items() for found in _paths(f"{path}.{name}", child)]
    if isinstance(value, list):
        return [found for child in value for found in _paths(f"{path}[{child.get('$type', '')}]", child)]
    return [(path, value)]


def record_key(seconds, clock_id=0):
    number = int(seconds * 1e6) << 10 | clock_id % 1024
    return "".join("234567abcdefghijklmnopqrstuvwxyz"[number >> shift & 31] for shift in range(60, -1, -5))


class FakeDataServer(FakePlatform):
    """The server that holds the accounts (their PDS). It alone serves their opt-outs."""

    def answer(self, request):
        query = request.query
        if query["repo"] not in map(self.bluesky.account_id, self.bluesky.opted_out):
            raise Refusal(400, {"error": "RecordNotFound", "message": "Could not locate record"})
        record = {"$type": query["collection"], "hideFromAlgorithmicRecommendations": True}
        return {"uri": f"at://{query['repo']}/{query['collection']}/self", "cid": CID, "value": record}


class FakeBluesky(FakePlatform):
    """Bluesky's login server and public API, the directory of DIDs, and the backlink index."""

    name = "bluesky"
    search_path, reposts_path, feed_path, lookup_path = (
        "searchPosts",
        "getRepostedBy",
        "getAuthorFeed",
        "getPosts",
    )
    access_token = refresh_token = None

    def __enter__(self):
        self.pds = FakeDataServer().__enter__()
        self.pds.bluesky = self
        return super().__enter__()

    def __exit__(self, *_):
        self.pds.__exit__()
        super().__exit__()

    @property
    def keyless_env(self):
        return {f"FACTLIGHT_{name}_URL": self.url for name in ("BLUESKY_PUBLIC", "BACKLINKS", "PLC")}

    @property
    def env(self):
        login = {"FACTLIGHT_BLUESKY_HANDLE": "operator.test", "FACTLIGHT_BLUESKY_PASSWORD": SECRET}
        return self.keyless_env | login | {"FACTLIGHT_BLUESKY_URL": self.url}

    def rate_limit_headers(self, seconds):
        return {"ratelimit-remaining": 0, "ratelimit-reset": int(time.time() + seconds)}

    def account_id(self, author):
        return f"did:plc:user{author}"

    def ref(self, author):
        return f"bluesky:user{author}.test"

    def post_id(self, post):
        return f"at://{self.account_id(post.author)}/app.bsky.feed.post/{post.number}"

    def _author(self, author):
        did = self.account_id(author)
        label = {"src": did, "uri": f"at://{did}", "val": "!no-unauthenticated", "cts": stamp(1.7e9)}
        labels = [label] if author in self.hidden_authors else []
        return {"did": did, "handle": f"user{author}.test", "labels": labels, "createdAt": stamp(1.7e9)}

    def _record(self, post):
        record = {"$type": "app.bsky.feed.post", "createdAt": stamp(post.at), "text": post.text}
        in_text = post.links
        if post.links and post.number % 2:
            card, *in_text = post.links
            record["embed"] = {
                "$type": "app.bsky.embed.external",
                "external": {"uri": card, "title": "A page", "description": ""},
            }
        if in_text:
            features = [{"$type": "app.bsky.richtext.facet#link", "uri": link} for link in in_text]
            record["facets"] = [{"index": {"byteStart": 0, "byteEnd": 1}, "features": features}]
            if post.number % 4 == 0:  # as some clients write it
                record["facets"][0]["$type"] = "app.bsky.richtext.facet"
        if post.reply_to:
            parent = {"uri": self.post_id(post.reply_to), "cid": CID}
            record["reply"] = {"parent": parent, "root": parent}
        return record

    def _view(self, post):
        return {
            "uri": self.post_id(post),
            "cid": CID,
            "author": self._author(post.author),
            "record": self._record(post),
            "replyCount": len(self.replies_to(post)),
            "repostCount": len(post.reposters),
            "likeCount": len(post.likers),
            "indexedAt": stamp(post.at + 0.4),
            "labels": [],
        }

    def _find(self, uri):
        for post in self.visible():
            if self.post_id(post) == uri:
                return post
        raise Refusal(400, {"error": "NotFound", "message": "Post not found"})

    def answer(self, request):
        if request.path.startswith("/did:plc:"):
            service = {
                "id": "#atproto_pds",
                "type": "AtprotoPersonalDataServer",
                "serviceEndpoint": self.pds.url,
            }
            return {"id": request.path[1:], "service": [service]}
        if int(request.query.get("limit", 1)) > 100 or any(len(v) > 25 for v in request.lists.values()):
            raise Refusal(400, {"error": "InvalidRequest", "message": "Too many"})
        return getattr(self, request.path.rpartition(".")[2])(request)

    def createSession(self, request):
        if json.loads(request.body)["password"] != SECRET:
            raise Refusal(
                401, {"error": "AuthenticationRequired", "message": "Invalid identifier or password"}
            )
        return self._new_session()

    def refreshSession(self, request):
        if request.headers.get("authorization") != f"Bearer {self.refresh_token}":
            raise Refusal(400, {"error": "ExpiredToken", "message": "Token has been revoked"})
        return self._new_session()

    def _new_session(self):
        self.access_token, self.refresh_token = (_jwt(len(self.requests), life) for life in (7200, 10**6))
        tokens = {"accessJwt": self.access_token, "refreshJwt": self.refresh_token}
        return {"did": "did:plc:operator", "handle": "operator.test", **tokens}

    def searchPosts(self, request):
        if request.headers.get("authorization") != f"Bearer {self.access_token}":
            raise Refusal(400, {"error": "ExpiredToken", "message": "Token has been revoked"})
        query = request.query
        if not any(map(str.isalnum, query["q"])):
            raise Refusal(400, {"error": "BadQueryString", "message": "Nothing to search for"})

        def matches(link):
            if "url" in query:
                return _indexed(link) == _indexed(query["url"])
            return urlsplit(link).hostname == query["domain"]

        since, until = seconds_of(query.get("since"), -inf), seconds_of(query.get("until"), inf)
        hits = [
            post
            for post in self.visible()
            if since <= post.at < until and any(map(matches, [*post.links, post.found_by or ""]))
        ]
        page = hits[: int(query["limit"])]
        more = {"cursor": query["limit"]} if len(page) == int(query["limit"]) else {}
        return {"posts": [self._view(post) for post in page], **more}

    def getProfiles(self, request):
        authors = [
            int("".join(filter(str.isdigit, actor)) or actor == "bsky.app")
            for actor in request.lists["actors"]
        ]
        counts = {"followsCount": 50, "postsCount": 900}
        known = [author for author in authors if author and author not in self.deleted_authors]
        return {"profiles": [self._author(a) | counts | {"followersCount": 100 + a} for a in known]}

    def getRecord(self, request):
        """The public API serves a fixed list of collections, which lacks the opt-out."""
        raise Refusal(400, {"error": "RecordNotFound", "message": "Could not locate record"})

    def getBacklinks(self, request):
        query = request.query
        collection, _, path = query["source"].partition(":")
        if collection == "app.bsky.feed.repost":
            post = self._find(query["subject"])
            found = [(author, record_key(post.at + 1 + n)) for n, author in enumerate(post.reposters)]
        else:
            posts = [post for post in self.visible()[::-1] if query["subject"] in self._linked(post, path)]
            found = [(post.author, str(post.number)) for post in posts]
        found = found if query.get("reverse") == "true" else found[::-1]
        end = (start := int(query.get("cursor", 0))) + int(query["limit"])
        records = [
            {"did": self.account_id(a), "collection": collection, "rkey": k} for a, k in found[start:end]
        ]
        return {"total": len(found), "records": records, "cursor": str(end) if end < len(found) else None}

    def _linked(self, post, path):
        return [link for place, link in _paths("", self._record(post)) if place == f".{path}"]

    def getRepostedBy(self, request):
        query = request.query
        newest_first = self._find(query["uri"]).reposters[::-1]
        end = (start := int(query.get("cursor", 0))) + int(query["limit"])
        more = {"cursor": str(end)} if end < len(newest_first) else {}
        return {"uri": query["uri"], "repostedBy": [*map(self._author, newest_first[start:end])], **more}

    def getLikes(self, request):
        post = self._find(uri := request.query["uri"])
        times = {"createdAt": stamp(post.at + 5), "indexedAt": stamp(post.at + 5)}
        return {"uri": uri, "likes": [{"actor": self._author(author), **times} for author in post.likers]}

    def getPostThread(self, request):
        post = self._find(request.query["uri"])
        node = {"$type": "app.bsky.feed.defs#threadViewPost"}
        missing = {
            "$type": "app.bsky.feed.defs#notFoundPost",
            "uri": self.post_id(post) + "0",
            "notFound": True,
        }
        replies = [node | {"post": self._view(reply)} for reply in self.replies_to(post)]
        return {"thread": node | {"post": self._view(post), "replies": [missing, *replies]}}

    def getAuthorFeed(self, request):
        query = request.query
        own = [post for post in self.visible() if self.account_id(post.author) == query["actor"]]
        end = (start := int(query.get("cursor", 0))) + int(query["limit"])
        feed = [{"post": self._view(post.repost_of or post)} for post in own[start:end]]
        for item, post in zip(feed, own[start:end], strict=True):
            if post.repost_of:
                by = {"by": self._author(post.author), "indexedAt": stamp(post.at)}
                item["reason"] = {"$type": "app.bsky.feed.defs#reasonRepost", **by}
        return {"feed": feed, **({"cursor": str(end)} if end < len(own) else {})}

    def getPosts(self, request):
        return {"posts": [self._view(p) for p in self.visible() if self.post_id(p) in request.lists["uris"]]}
