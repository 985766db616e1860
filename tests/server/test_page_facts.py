from datetime import UTC, datetime, timedelta

import pytest

from ml.sites.ratings import ImportedList, Ratings
from ml.verdict.evidence import Evidence
from ml.verdict.rules import site
from ml.verdict.rules.base import Doubt
from ml.verdict.signals import age, citations, imitation
from ml.verdict.signals.base import ScoredArticle, Thresholds
from server.checking.page_facts import page_facts
from server.reading import Page

GRADES = {"tullmorning.com": "high", "marrowby-post.co.uk": "high", "tullm0rning.org": "mixed"}
GRADES |= {"moonlamp.com": "low", "lampnews.com": "low"}
RATINGS = Ratings([ImportedList("A list", None, {site: (grade, None) for site, grade in GRADES.items()})])


def article(host, **fields):
    page = Page(f"https://{host}/a-story", **fields)
    facts = page_facts(page, RATINGS.rate(page.url), RATINGS)
    return ScoredArticle(Evidence(page_facts=facts), None, Thresholds(0, 0), {})


def finding(signal, host="unknown-site.com", **fields):
    return signal.weigh(article(host, **fields))


@pytest.mark.parametrize(
    "host",
    [
        "tullmorning.com.co",
        "tullmorning.com-live.net",
        "tullmorning.com.breaking24.net",
        "tullmoming.com",
        "tu1lmorning.com",
        "tullmоrning.com",  # with a Cyrillic letter
    ],
)
def test_a_disguised_address_is_named_and_never_cleared(host):
    found = finding(imitation, host)
    assert "that of tullmorning.com," in found.sentence
    assert (found.term, site.decide(article(host))) == (0, Doubt("imitation"))


def test_a_namesake_at_a_cheap_ending_is_only_pointed_out():
    assert finding(imitation, "tull-morning.ltd") and site.decide(article("tull-morning.ltd")) is None


@pytest.mark.parametrize(
    "host",
    [
        "edition.tullmorning.com",
        "tullmorning.com.au",
        "tullmorning.ie",
        "tullmourning.com",
        "tullm0rning.org",
        "tullmorning.substack.com",
        "tullmorning.com.proxy.library.example.edu",
    ],
)
def test_an_honest_address_is_left_alone(host):
    assert finding(imitation, host) is None


def test_a_story_that_cites_mostly_low_rated_sites():
    low = ("https://moonlamp.com/a", "https://moonlamp.com/b", "https://lampnews.com/c")
    high = ("https://tullmorning.com/d", "https://marrowby-post.co.uk/e")
    assert finding(citations, cited=(*low, high[0])).sentence.startswith(
        "Of the 3 rated sites that it links to, 2"
    )
    assert finding(citations, cited=low + high) is None
    assert finding(citations, "moonlamp.com", cited=low) is None
    assert finding(citations, "tullmorning.com", cited=low) is None


def test_an_old_story_says_so_and_weighs_nothing():
    now = datetime.now(UTC)
    found = finding(age, published=now - timedelta(days=1_200))
    assert found.term == 0
    assert "over 3 years ago" in found.sentence
    assert finding(age, published=now - timedelta(days=400)) is None
