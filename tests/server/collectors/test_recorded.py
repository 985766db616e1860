"""The parsers against replies recorded from the platforms, and the fakes against their published schemas."""

import gzip
import json
import re

import jsonschema_rs
import pytest

from ml.schema.inputs import AccountInput
from server.collectors import bluesky_replies, mastodon_replies, x_replies
from tests.server.collectors.bench import STORY, Bench


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())


def bodies(real_data, *patterns):
    return [call["body"] for p in patterns for path in (real_data / "api").glob(p) for call in load(path)]


def exercise(platform, home):
    post = platform.share(STORY, 30)[0]
    post.reposters, post.likers = [40], [41]
    platform.post(42, post.at + 9, reply_to=post)
    platform.post(1, post.at + 9, repost_of=platform.posts[1])
    bench = Bench(platform, home).link().account(platform.ref(1).partition(":")[2])
    with bench.collector() as collector:
        collector.lookup([bench.kept()[0].locator])
    assert len(platform.answered) > 7
    return platform.answered


def test_recorded_tweets_and_users(real_data):
    pages = bodies(real_data, "x/twarc/brexit*", "x/twarc/many_urls*", "x/twarc/noflat*", "x/twarc/withheld*")
    posts = [x_replies.parse_post(tweet) for page in pages for tweet in page["data"]]
    users = [x_replies.parse_account(user) for page in pages for user in page["includes"]["users"]]
    assert {post.kind for post in posts} == {"post", "reply", "repost"}
    assert sum(bool(post.links) for post in posts) > 20
    assert not any("//t.co/" in link or "//twitter.com/" in link for post in posts for link in post.links)
    assert all(user.followers is not None and user.posts is not None for user in users)


def test_recorded_bluesky_posts(real_data):
    (found, *_), feeds = (
        bodies(real_data, f"bluesky/recorded/{n}.json") for n in ("searchPosts", "getAuthorFeed")
    )
    assert bluesky_replies.parse_post(found["posts"][0]).links == ["https://osf.io/v87fn"]
    owner = AccountInput(id=feeds[0]["feed"][0]["post"]["author"]["did"], platform="bluesky")
    posts = [bluesky_replies.parse_feed_item(owner, item) for item in feeds[0]["feed"]]
    assert {post.kind for post in posts if post} == {"post", "reply", "repost"}
    (profiles, *_) = bodies(real_data, "bluesky/recorded/getProfiles.json")
    assert bluesky_replies.parse_account(profiles["profiles"][0]).followers == 554


def test_recorded_mastodon_statuses_through_the_client_library(real_data, mastodon, tmp_path):
    (statuses, *_) = bodies(real_data, "mastodon/recorded/account_statuses.json")
    mastodon.fail("search", 200, body={"accounts": [], "hashtags": [], "statuses": statuses})
    link = next(status["card"]["url"] for status in statuses if status["card"])
    assert Bench(mastodon, tmp_path).link(link).kept()[0].author.followers > 1000
    timelines = bodies(real_data, "mastodon/recorded/timeline_*.json")
    posts = [
        mastodon_replies.parse_post(s, "https://a.example", "a.example") for page in timelines for s in page
    ]
    assert sum(bool(post.links) for post in posts) > 5
    assert not any("/tags/" in link for post in posts for link in post.links)


def test_x_requests_and_the_fakes_replies_follow_its_openapi_file(real_data, x, tmp_path):
    spec = load(real_data / "api/x/openapi-2.159.json.gz")

    def validate(schema, value):
        jsonschema_rs.Draft4Validator(
            schema | {"components": spec["components"]}, validate_formats=False
        ).validate(value)

    for request, reply in exercise(x, tmp_path):
        templates = (p for p in spec["paths"] if re.fullmatch(re.sub(r"{\w+}", r"\\w+", p), request.path))
        operation = spec["paths"][min(templates, key=lambda path: path.count("{"))]["get"]
        named = spec["components"]["parameters"]
        listed = [named[p["$ref"].rpartition("/")[2]] if "$ref" in p else p for p in operation["parameters"]]
        schemas = {parameter["name"]: parameter["schema"] for parameter in listed}
        for name, value in request.query.items():
            convert = {"integer": int, "array": lambda text: text.split(",")}.get(
                schemas[name].get("type"), str
            )
            validate(schemas[name], convert(value))
        validate(operation["responses"]["200"]["content"]["application/json"]["schema"], reply)


def test_bluesky_requests_and_the_fakes_replies_follow_its_lexicons(real_data, bluesky, tmp_path):
    from atproto_client import models

    lexicons = load(real_data / "api/bluesky/lexicons.json.gz")
    for request, reply in exercise(bluesky, tmp_path):
        method = request.path.removeprefix("/xrpc/")
        if method.startswith(("blue.microcosm.", "/did:")):
            continue
        if method.startswith("app.bsky."):
            parameters = lexicons[method]["defs"]["main"]["parameters"]
            assert set(parameters["required"]) <= request.query.keys() <= parameters["properties"].keys()
        generated = getattr(models, "".join(part[0].upper() + part[1:] for part in method.split(".")))
        generated.Response.model_validate(reply)


@pytest.mark.parametrize("name", ["account", "status"])
def test_the_mastodon_fake_sends_only_recorded_fields(real_data, mastodon, name):
    status = mastodon._status(mastodon.post(1, 1.7e9, STORY))
    (recorded, *_) = bodies(real_data, f"mastodon/recorded/{name}.json")
    assert status.get(name, status).keys() <= recorded.keys()
