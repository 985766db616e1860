"""What the example server knows. Verdicts come from labels, so no test depends on the model's weights."""

import json
import zlib

from tests.extension import sites

LOW_RATED_SITE = "rumour-mill.example"
MARKUP_TITLE = "<img src=x onerror=alert(1)> Moon is hollow"
TITLES = [MARKUP_TITLE, "Tap water turns cats blue", "Town hall is a hologram", "Clocks to gain a 25th hour"]
DEBUNKED = "The bridge at Marrowby is made entirely of cheese"
CONFIRMED = "The Marrowby ferry has run every day since 1952"
POOR = {"x": ["hoaxer"], "bluesky": ["hoaxer.example.com"], "mastodon": ["hoaxer@far.example"]}
GOOD = {"x": ["steady"], "bluesky": ["steady.example.com"], "mastodon": ["steady@social.example"]}


def _id(platform, handle):
    number = zlib.crc32(handle.encode())
    return {
        "x": f"{number}",
        "bluesky": f"did:plc:{number}",
        "mastodon": f"https://far.example/users/{number}",
    }[platform]


def import_records(server, folder, groups, articles=(), engagements=()):
    """Each account in `groups` (label, platform, handles) shares nine stories with that label."""
    articles, accounts, engagements = list(articles), [], list(engagements)
    for label, group in groups.items():
        shared = [f"{folder.name}-{label}-{number}" for number in range(9)]
        for number, name in enumerate(shared):
            title = TITLES[number % len(TITLES)] if label == "fake" else f"Council report {number}"
            articles.append({"id": name, "url": f"https://{name}.example/a", "title": title, "label": label})
        for platform, handles in group.items():
            for handle in handles:
                accounts.append({"id": _id(platform, handle), "handle": handle, "platform": platform})
                who = {"account_id": _id(platform, handle), "platform": platform}
                engagements += [who | {"id": f"{handle}-{name}", "article_id": name} for name in shared]

    folder.mkdir(parents=True)
    for name, rows in {"articles": articles, "accounts": accounts, "engagements": engagements}.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    imported = server.run("import", "corpus", folder)
    assert imported.returncode == 0, imported.stderr


def seed(server, folder):
    story = {"id": "reservoir", "url": sites.FALSE, "title": sites.STORIES[sites.FALSE][0]}
    first_posts = [
        {"id": f"first-{minute}", "article_id": "reservoir", "created_at": f"2026-11-03T10:0{minute}:00Z"}
        | {"account_id": _id(platform, POOR[platform][0]), "platform": platform}
        for minute, platform in enumerate(POOR)
    ]
    import_records(server, folder, {"fake": POOR, "real": GOOD}, [story], first_posts)
    for url, label in {sites.FALSE: "fake", sites.SATIRE: "satire", sites.REAL: "real"}.items():
        server.call("POST", "labels", json={"url": url, "label": label}).raise_for_status()
    server.call(
        "PUT", "admin/sources/overrides", json={"site": LOW_RATED_SITE, "grade": "low"}
    ).raise_for_status()
    checks = [
        {"claim": claim, "rating": rating, "publisher": "Snopes", "date": "2026-10-30"}
        | {"url": f"https://www.snopes.com/fact-check/marrowby-{number}/"}
        for number, (claim, rating) in enumerate({DEBUNKED: "False", CONFIRMED: "True"}.items())
    ]
    (folder / "checks.jsonl").write_text("\n".join(map(json.dumps, checks)), encoding="utf-8")
    imported = server.run(
        "import",
        "factchecks",
        folder / "checks.jsonl",
    )
    assert imported.returncode == 0, imported.stderr
