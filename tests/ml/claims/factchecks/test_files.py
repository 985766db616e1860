import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.claims.factchecks import files, json_files
from ml.claims.factchecks.published import Published
from ml.claims.factchecks.ratings import ruling_of
from ml.claims.factchecks.shapes import checks_in
from ml.support.errors import InputError
from tests.ml.claims.samples import MOON, PAGE, feed, lines, review, row

EXPECTED = Published(
    MOON,
    rating="False",
    publisher="Checkers",
    url="https://checkers.org/moon",
    date="2024-03-01",
    appearances=(PAGE,),
)


@pytest.fixture
def read(tmp_path):
    def read(content, page_url=None):
        (tmp_path / "checks").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(files.read_checks(tmp_path / "checks", page_url))

    return read


def page(*scripts):
    tags = "".join(f'<script type="application/ld+json">{script}</script>' for script in scripts)
    return f"<!doctype html><html><head>{tags}</head><body>Café</body></html>"


@pytest.mark.parametrize(
    "content",
    [
        feed(review()),
        "\ufeff" + feed(review(), indent=2),
        gzip.compress(feed(review()).encode(), mtime=0),
        json.dumps([review()]),
        json.dumps({"@graph": [{"@type": "NewsArticle", "mainEntity": review()}]}, indent=1),
        page("{broken", json.dumps(review() | {"@type": ["Review", "ClaimReview"]})),
    ],
    ids=["feed", "indented", "gzip", "list", "graph", "page"],
)
def test_claim_review_in_every_wrapping(read, content):
    assert read(content) == [EXPECTED]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_long_feed_is_read_as_a_stream(tmp_path, monkeypatch, indent):
    monkeypatch.setattr(json_files, "PEEK_BYTES", 100)
    (tmp_path / "feed").write_text(feed(*[review()] * 500, indent=indent)[:-100])
    checks = files.read_checks(tmp_path / "feed")
    assert next(checks) == EXPECTED
    with pytest.raises(InputError, match="cut short"):
        list(checks)


def test_googles_reply_gives_one_check_for_each_review(read):
    reviews = [
        {"publisher": {"site": "a.org"}, "url": "https://a.org/1", "textualRating": "False"},
        {"publisher": {"name": "B"}, "url": "https://b.org/1", "reviewDate": "2024-03-01T00:00:00Z"},
    ]
    checks = read(json.dumps({"claims": [{"text": MOON, "claimReview": reviews}], "nextPageToken": "x"}))
    assert [(c.publisher, c.rating, c.date) for c in checks] == [
        ("a.org", "False", None),
        ("B", None, "2024-03-01"),
    ]


def test_own_rows_keep_their_ids(read):
    checks = read(lines(row(), row(id=7)).replace("\n", "\r\n\r\n"))
    assert [check.id for check in checks] == ["moon", "7"]
    assert checks[0] == EXPECTED._replace(id="moon")


def test_a_link_that_is_no_web_address_gives_way_to_the_pages_own(read):
    markup = page(json.dumps(review(url="javascript:alert(1)")))
    assert read(markup)[0].url is None
    assert read(markup, "https://checkers.org/a")[0].url == "https://checkers.org/a"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lines(row(), row())[:-20], "Line 2"),
        (feed(review())[:-5], "cut short"),
        (gzip.compress(lines(row()).encode(), mtime=0)[:-10], "cut short"),
        (lines(row()).encode("utf-16"), "UTF-8"),
        ("[" * 5000, "broken"),
        (" \n", "empty"),
    ],
    ids=["lines", "feed", "gzip", "utf-16", "nested", "empty"],
)
def test_a_broken_file_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


KEYS = (
    "claim claimReviewed claimReview claim_text text url author name itemReviewed appearance reviewRating id"
)
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["a\0b", "\ud800", "&#0;", "https://a.org", "data:x"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
)


@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, min_size=3))
def test_any_json_gives_only_what_can_be_stored_and_shown(value):
    for check in checks_in(value):
        assert b"\0" not in "".join(field for field in check if isinstance(field, str)).encode()
        assert check.url is None or check.url.startswith("https://")


@pytest.mark.parametrize(
    ("rating", "ruling"),
    [
        ("Pants on Fire!", "false"),
        ("mostly-false", "false"),
        ("Incorrect \r", "false"),
        ("FALSO: as imagens são antigas", "false"),
        ("Half True", "mixed"),
        ("Partly false", "mixed"),
        ("correct-attribution", "true"),
        ("labeled-satire", "satire"),
        ("Not false", None),
        ("False. But the figure is close", None),
        ("Unproven", None),
        ("1", None),
        (None, None),
    ],
)
def test_rulings(rating, ruling):
    assert ruling_of(rating) == ruling


def test_real_markup_is_read(real_data, read):
    for line in (real_data / "factchecks/claimreview-raw/page-jsonld.jsonl").read_bytes().splitlines():
        markup = json.loads(line)["jsonld"]
        checks = read(page(markup))
        assert checks == read(markup)
        assert any(check.claim for check in checks) == ("claimReviewed" in markup)
