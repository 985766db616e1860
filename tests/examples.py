"""Made-up articles and corpora for tests."""

import json
import random
from datetime import UTC, datetime, timedelta

SOBER = {
    "title": "Council approves budget for harbour repairs",
    "text": (
        "The city council on Tuesday approved a budget of 4.2 million pounds to repair the harbour wall, "
        "which was damaged by storms last winter. The vote was 31 to 9, according to minutes published on "
        "Wednesday. Work is expected to begin in March and last about 14 months, a council spokesperson "
        "said. Local businesses welcomed the decision, although some said they were worried about road "
        "closures during the summer season. Maria Okafor, who chairs the finance committee, said the "
        "money would come from reserves and a government grant. She told reporters that engineers had "
        "surveyed the wall twice since January. Opposition councillors said they supported the repairs "
        "but questioned the timetable. The harbour authority said ferries would continue to run as normal. "
        "A public meeting will be held next month."
    ),
}


def post(account, minute, kind="post", **more):
    moment = datetime(2024, 5, 1, tzinfo=UTC) + timedelta(minutes=minute)
    return {"account_id": account, "kind": kind, "created_at": moment.isoformat(), **more}


def write_corpus(folder, articles, engagements=(), accounts=()):
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in (("articles", articles), ("engagements", engagements), ("accounts", accounts)):
        (folder / f"{name}.jsonl").write_text(
            "".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8"
        )
    return folder


def track_records(folder):
    """Account 1 (@Rumours) shared ten false stories, and account 2 (@Careful) twelve real ones."""
    stories = [("fake", "1", n) for n in range(10)] + [("real", "2", n) for n in range(12)]
    articles = [
        {"id": f"{label}{n}", "url": f"https://{label}.test/{n}", "title": f"Story {n}", "label": label}
        for label, _, n in stories
    ]
    engagements = [post(who, n, id=f"{who}-{n}", article_id=f"{label}{n}") for label, who, n in stories]
    accounts = [{"id": "1", "handle": "Rumours", "followers": 5}, {"id": "2", "handle": "Careful"}]
    return write_corpus(folder, articles, engagements, accounts)


def beat(folder, stories=240, seed=0):
    """A newsroom's beat, on which both the words and the sharers tell false stories from real ones."""
    rng = random.Random(seed)
    common = [
        "the",
        "of",
        "a",
        "and",
        "to",
        "in",
        "that",
        "was",
        "for",
        "on",
        "with",
        "by",
        "mayor",
        "river",
        "bridge",
        "market",
        "school",
        "festival",
    ]
    telling = {
        "fake": ["zorblat", "quuxite", "glimmerweed", "snarkfruit", "vexling"],
        "real": ["tramline", "almanac", "orchard", "ledger", "pavilion"],
    }
    articles, engagements = [], []
    for number in range(stories):
        label, name = ("fake", "real")[number % 2], f"{seed}-{number}"
        sentences = [" ".join(rng.choices(common * 2 + telling[label], k=12)).capitalize() for _ in range(8)]
        url = f"https://site{number % 7}.test/{name}"
        articles.append(
            {"id": name, "url": url, "title": sentences[0], "text": ". ".join(sentences), "label": label}
        )
        sharers = rng.sample(range(30), 5)
        engagements += [post(f"{label}{who}", minute, article_id=name) for minute, who in enumerate(sharers)]
    return write_corpus(folder, articles, engagements)
