from server.collectors.probes import probe_services
from tests.server.collectors.bench import STORY


def test_probes_pass_and_name_what_no_longer_fits(app, bluesky, mastodon, x):
    for platform in (bluesky, mastodon):
        platform.share(STORY, 1)[0].links.append("https://a.example/news")
    with app.app_context():
        assert ("X" in dict(probe_services()), x.requests) == (False, [])
        assert dict(probe_services(include_paid=True)) == dict.fromkeys(
            ["Bluesky", "Mastodon", "X", "The backlink index"]
        )
        bluesky.fail("getAuthorFeed", 200, body={"feed": [{"item": {}}]})
        bluesky.fail("getBacklinks", 503)
        mastodon.fail("search", 401)
        x.fail("users", 402)
        faults = list(dict(probe_services(include_paid=True)).values())
    assert faults[0] == "Bluesky's reply no longer has the field 'post'."
    assert [fault[-10:] for fault in faults[1:]] == ["HTTP 401).", "HTTP 402).", "HTTP 503)."]
