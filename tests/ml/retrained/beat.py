"""A made-up newsroom's beat, and a stand-in for the shipped text model."""

import random
from typing import NamedTuple

from ml.accounts.engagements import Engagement, Profile
from ml.corpora.story import Story

FILLER = ["the", "and", "of", "that", "with", "was", "said", "for", "this", "from", "have", "they"]
TOPIC = ["zeppelin", "moorage", "ballast", "gondola", "hangar", "helium", "tether", "nacelle", "rigging"]
LEANING = {
    "fake": ["shocking", "secret", "exposed", "coverup", "banned", "miracle"],
    "real": ["quarterly", "inspection", "timetable", "committee", "permit", "survey"],
}
OTHER = {"fake": "real", "real": "fake"}
ELSEWHERE = (
    "The central bank kept interest rates on hold on Thursday, and said that it would wait for more evidence "
    "that inflation was falling. Economists had expected the decision. The governor told reporters that "
    "wages were still rising faster than the bank would like, and that households should not count on a cut."
)


class Score(NamedTuple):
    log_odds: float
    satire: bool = False
    sentences: tuple = ()
    techniques: tuple = ()
    claims: tuple = ()


class StandInText:
    """Scores a text by the number that its title gives after "score=", and any other as mildly real."""

    clear_threshold = -0.5
    flag_threshold = 1.5

    def score(self, articles, explain=True):
        return [
            Score(float(title.partition("score=")[2] or -0.2), "satire" in title) for title, _ in articles
        ]


def story(number, label, posts=True):
    dice = random.Random(number)

    def side(loyalty):
        return label if dice.random() < loyalty else OTHER[label]

    def words(count):
        pools = (dice.choice([FILLER, FILLER, TOPIC, LEANING[side(0.7)]]) for _ in range(count))
        return " ".join(map(dice.choice, pools))

    moment = 1_600_000_000 + dice.randrange(10**7)
    engagements = []
    for place in range(16 if posts else 0):
        moment += dice.randrange(1, 600)
        account = f"x:{side(0.9)}{dice.randrange(40)}"
        kind = "post" if place % 4 != 3 else dice.choice(["repost", "reply"])
        engagements.append(
            Engagement(account, kind, moment, words(6), Profile(dice.randrange(5_000), 10, 100))
        )
    site = f"{side(0.7)}{dice.randrange(4)}.example"
    url = f"https://{site}/{number}"
    return Story(
        str(number), f"story {number}", words(7), words(90), label, url, site, engagements=engagements
    )


def stories(count, start=0, posts=True):
    return [story(number, "fake" if number % 2 else "real", posts) for number in range(start, start + count)]
