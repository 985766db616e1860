import pytest
from hypothesis import given
from hypothesis.provisional import urls

from benchmarks.ratings_quality import DISPUTED, mainstream
from ml.inputs.urls import valid_url
from ml.research.streams.corpora import LISTS
from ml.schema.results import Source
from ml.sites.lists import read_list
from ml.sites.ratings import ImportedList, Override, Ratings
from ml.verdict.signals.source import rating_term
from tests.ml.sites.samples import CRED1, IFFY, LIN


@pytest.fixture(scope="module")
def ratings(tmp_path_factory):
    path, lists = tmp_path_factory.mktemp("lists") / "list", []
    for name, text in (("Lin", LIN), ("CRED-1", CRED1), ("Iffy", IFFY)):
        path.write_text(text)
        lists.append(ImportedList(name, "2024-01-02", read_list(path).entries))
    return Ratings(lists)


@pytest.mark.parametrize(
    ("url", "grade"),
    [
        ("https://www.hoaxes.org/a?b=c", "low"),
        ("https://news.eu.HOAXES.org:8443/a", "low"),
        ("https://web.archive.org/web/2020/http://hoaxes.org/a", "low"),
        ("https://nothoaxes.org/a", None),
        ("https://hoaxes.org.example.com/a", None),
        ("https://hoaxes.org@daily-record.org/a", "high"),
        ("https://rumours.org/a", "low"),
        ("https://tabloid.org/a", "mixed"),
        ("https://jokes.org/a", "satire"),
        ("https://magazine.org/Humor/a", "satire"),
        ("https://magazine.org/humorous", "high"),
        ("https://forum.org/politics/1", "low"),
        ("https://forum.org/cooking/1", None),
        ("https://youtube.com/watch?v=1", "platform"),
        ("https://youtube.com/HoaxChannel/videos", "low"),
        ("https://truther.wordpress.com/a", "low"),
        ("https://knitting.wordpress.com/a", None),
        ("https://babylonbee.com/news/a", "satire"),
    ],
)
def test_grade(ratings, url, grade):
    assert ratings.rate(url).grade == grade


def test_each_blog_is_its_own_site(ratings):
    assert ratings.rate("https://knitting.substack.com/p/a").site == "knitting.substack.com"
    assert ratings.rate("https://knitting.blogspot.co.uk/a").site == "knitting.blogspot.com"


def test_disagreement_is_stated_and_moves_nothing(ratings):
    source = ratings.rate("https://disputed.org/a")
    assert source.summary == (
        "The lists disagree: disputed.org is rated reliable by Lin (2024-01-02), "
        "but unreliable by CRED-1 (2024-01-02)."
    )
    assert rating_term(source, 2.0) == 0


def test_an_outlet_keeps_its_rating_until_its_new_address_has_one():
    old = ImportedList("Lin", "2023", {"southfront.org": ("low", 0.2)})
    source = Ratings([old]).rate("https://southfront.press/a")
    assert source.grade == "low"
    assert "another address of southfront.org" in source.summary
    new = ImportedList("CRED-1", "2025", {"southfront.press": ("high", 0.7)})
    assert Ratings([old, new]).rate("https://southfront.press/a").grade == "high"


def test_the_narrowest_override_wins_and_the_lists_stay_visible(ratings):
    overrides = {
        "hoaxes.org": Override("high", "2025-01-01"),
        "hoaxes.org/fun": Override("satire", "2025-01-01"),
    }
    changed = Ratings(ratings.lists, overrides)
    assert changed.rate("hoaxes.org/fun/a").grade == "satire"
    assert [rating.grade for rating in changed.rate("de.hoaxes.org/a").ratings] == [
        "high",
        "low",
        "low",
        "low",
    ]


@pytest.mark.parametrize("span", [1.0, 6.0])
def test_a_low_rating_lifts_only_what_would_not_be_cleared(span):
    assert rating_term(Source(site="a.org", grade="low"), span) == span
    assert rating_term(Source(site="a.org", grade="high"), span) < 0
    assert rating_term(Source(site="a.org"), span) == rating_term(None, span) == 0


@given(urls())
def test_every_valid_link_has_a_site(ratings, url):
    assert not valid_url(url) or ratings.rate(url).site


def test_the_published_lists_rate_almost_no_mainstream_article_low(real_data):
    ratings = Ratings([ImportedList(path, None, read_list(real_data / path).entries) for path in LISTS])
    grades = [ratings.rate(story.url).grade for story in mainstream(real_data) if story.url]
    assert grades.count("low") < len(grades) / 1000 < grades.count("high")
    assert {ratings.rate(site).grade for site in DISPUTED} == {"mixed"}
