from email.utils import format_datetime

import pytest
from sqlalchemy import select, update

from ml.schema.reasons import SHOP
from ml.support.errors import InputError
from server.database.connection import db
from server.database.tables.evidence import StoredReport
from server.evidence.news import following
from server.evidence.news.status import news_status
from server.evidence.news.storing import add_pages
from server.reading import Page
from tests.server.evidence.news.conftest import days_ago, report

LIGHTHOUSE = "Skerry lighthouse closes after storm damage"


def rss(site, title=LIGHTHOUSE):
    return f"""<?xml version="1.0"?><rss version="2.0"><channel><item><title>{title}</title>
      <link>https://{site}/news/lighthouse</link><pubDate>{format_datetime(days_ago(1))}</pubDate>
      <description>&lt;p&gt;Waves broke &lt;b&gt;its&lt;/b&gt; lantern &amp;amp; door.&lt;/p&gt;</description>
      </item></channel></rss>"""


def stored(app, column=StoredReport.title):
    with app.app_context():
        return list(db.session.scalars(select(column).order_by(StoredReport.id)))


def test_an_import_says_what_it_left_out_and_why(app, load_news, publisher, monkeypatch):
    monkeypatch.setenv("FACTLIGHT_NEWS_FEEDS", f"{publisher.url}/rss")
    outcome = load_news(
        report("courier.org", LIGHTHOUSE),
        report("gazette.org", "An old story", days=91),
        report("gazette.org", "Next month's story", days=-30),
        report("gazette.org", "An undated story", published=None),
        report("rumours.org", LIGHTHOUSE),
        {"url": "javascript:alert(1)", "title": "No link"},
    ).stdout
    for words in ("1 news report.", "1 older than 90 days", "1 dated in the future", "1 without a date"):
        assert words in outcome
    assert "not rated well (rumours.org)" in outcome and "1 without a link" in outcome
    assert stored(app) == [LIGHTHOUSE] and publisher.asked == []


def test_a_corrected_headline_replaces_the_first(app, load_news):
    first = report("courier.org", LIGHTHOUSE)
    load_news(first)
    load_news(first | {"url": first["url"] + "?utm_source=rss", "title": "Skerry lighthouse stays open"})
    assert stored(app) == ["Skerry lighthouse stays open"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_feed_gives_plain_words(app, cli, rated, tmp_path, encoding):
    declared = rss("herald.org").replace("?>", f' encoding="{encoding.removesuffix("-sig")}"?>')
    (tmp_path / "feed.xml").write_text(declared, encoding=encoding)
    assert cli("import", "news", tmp_path / "feed.xml").exit_code == 0
    assert stored(app, StoredReport.summary) == ["Waves broke its lantern & door."]


@pytest.mark.parametrize(
    ("ending", "cause"), [('\n{"url": "https://herald.org/a", "tit', "Line 2"), (None, "holds no news")]
)
def test_a_broken_file_stores_nothing(app, cli, load_news, tmp_path, ending, cause):
    load_news(report("courier.org", LIGHTHOUSE))
    text = (tmp_path / "news.jsonl").read_text().replace("courier", "gazette").strip()
    (tmp_path / "news.jsonl").write_text(text + ending if ending else '{"claim": "A check"}\n')
    assert cause in cli("import", "news", tmp_path / "news.jsonl").stderr
    assert stored(app, StoredReport.site) == ["courier.org"]


def test_a_dead_huge_or_malformed_feed_harms_no_other(app, cli, rated, publisher, monkeypatch):
    publisher.files |= {"huge": " " * 30_000_000, "page": "<html><p>Hello", "cut": rss("gazette.org")}
    publisher.files["sound"] = rss("herald.org")
    publisher.cut_short.add("cut")
    addresses = [f"{publisher.url}/{name}?key=secret" for name in ("gone", "huge", "page", "cut", "sound")]
    monkeypatch.setenv("FACTLIGHT_NEWS_FEEDS", " ".join(["nonsense", *addresses]))
    outcome = cli("import", "news").stdout
    assert "Read 1 of 6 news feeds" in outcome and "secret" not in outcome and "paste" not in outcome
    assert stored(app, StoredReport.site) == ["herald.org"]
    with app.app_context():
        *broken, (_, sound) = following.probes()
        assert sound() == "It lists 1 recent report."
        with pytest.raises(InputError, match="404"):
            broken[1][1]()


def test_feeds_are_followed_only_when_the_operator_asked(app, cli, publisher, monkeypatch):
    def is_following():
        with app.app_context():
            return following.is_following()

    monkeypatch.delenv("FACTLIGHT_NEWS_FEEDS", raising=False)
    assert not is_following()
    monkeypatch.setenv("FACTLIGHT_NEWS_FEEDS", f"{publisher.url}/rss")
    assert "import sources" in cli("import", "news").stderr and publisher.asked == []
    cli("rate", "herald.org", "high")
    assert "None could be read" in cli("import", "news").stderr
    publisher.files["rss"] = rss("herald.org")
    assert cli("import", "news").exit_code == 0 and is_following()
    cli("import", "news", "--stop-refreshing")
    assert not is_following()


def test_watchs_well_rated_articles_join_and_old_reports_go(app, load_news):
    load_news(report("courier.org", "A story that grows old"))
    page = Page("https://herald.org/news/lighthouse", LIGHTHOUSE, "Waves broke it.", published=days_ago(1))
    others = [{"url": "https://rumours.org/a/b"}, {"url": "https://gazette.org/lamps", "reason": SHOP}]
    with app.app_context():
        db.session.execute(update(StoredReport).values(published=days_ago(91).timestamp()))
        add_pages([page, *(page._replace(**changes) for changes in others)])
        following.refresh_news(lambda done, step: None)
        assert (news_status().reports, news_status().is_fresh) == (1, True)
    assert stored(app) == [LIGHTHOUSE]
