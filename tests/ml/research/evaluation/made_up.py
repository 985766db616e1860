"""Small invented corpora, in which a chosen input carries the label."""

import json
import random
from datetime import UTC, datetime

from ml.accounts.engagements import Engagement, Profile
from ml.corpora.story import Story

PLAIN = ["council", "river", "market", "school", "harbour", "winter", "bridge", "garden"]
TELLING = {"fake": ["shocking", "secret"], "real": ["committee", "quarterly"]}
EVERYTHING = ("text", "sharers", "posts", "profiles")


def sentence(chooser, label, telling):
    words = chooser.choices(PLAIN, k=3) + chooser.choices(TELLING[label] if telling else PLAIN, k=2)
    return " ".join(chooser.sample(words, len(words))).capitalize() + "."


def engagement(chooser, label, moment, signal):
    account = f"x:{label if 'sharers' in signal else 'any'}{chooser.randrange(20)}"
    followers = chooser.randrange(10, 50) * (1000 if label == "real" and "profiles" in signal else 1)
    profile = Profile(followers, chooser.randrange(500), None, chooser.random() < 0.2, True)
    return Engagement(account, "post", moment, sentence(chooser, label, "posts" in signal), profile)


def made_up_stories(count=60, signal=EVERYTHING, posts=4, seed=0):
    chooser, stories = random.Random(seed), []
    for number in range(count):
        label, start = ("fake", "real")[number % 2], 1.6e9 + 86_400 * number
        stories.append(
            Story(
                id=f"a{number}",
                story=f"s{number}",
                title=sentence(chooser, label, "text" in signal),
                text=" ".join(sentence(chooser, label, "text" in signal) for _ in range(2)),
                label=label,
                site=f"site{number % 7}.com",
                corpus="made-up",
                engagements=[engagement(chooser, label, start + 600 * n, signal) for n in range(posts)],
            )
        )
    return stories


def write_corpus(folder, stories):
    folder.mkdir(parents=True)
    keys = "id", "story", "title", "text", "label", "site"
    tables = {
        "articles": [{key: getattr(story, key) for key in keys} for story in stories],
        "engagements": [
            {
                "article_id": story.id,
                "account_id": e.account,
                "created_at": datetime.fromtimestamp(e.created_at, UTC).isoformat(),
            }
            for story in stories
            for e in story.engagements
        ],
    }
    for name, rows in tables.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return folder
