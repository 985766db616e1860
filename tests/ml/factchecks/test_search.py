from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.factcheck_quality import CHECK_THAT, average_precision, precisions, search_over
from ml.factchecks.encoder import Encoder
from ml.factchecks.files import read_checks
from ml.factchecks.index import WordIndex
from ml.factchecks.published import Published
from ml.factchecks.words import clean_query, terms
from tests.ml.factchecks.samples import BRIDGE, MOON, tiny_encoder

PIE = "Bake a pie in the oven with the pastry recipe that astronauts brought back"
CHECKS = [Published(MOON), Published(BRIDGE), Published(PIE)]


@pytest.fixture
def encoder():
    return Encoder(*tiny_encoder())


def test_a_post_is_read_as_plain_words():
    post = "So #MoonCheese is real @NASAHistory https://t.co/x — Ann (@ann) March 1, 2024"
    assert clean_query(post) == "So Moon Cheese is real NASA History — Ann"
    assert terms("The U.S. mayor’s cafés: 1,000") == terms("US Mayors cafe 1000")


def test_meaning_chooses_among_checks_that_share_the_words(encoder):
    assert search_over(CHECKS, encoder).related(["Astronauts brought back lunar cheddar"]) == [[0]]
    assert search_over(CHECKS, encoder).related(["Astronauts brought back a pie recipe"]) == [[2]]


def test_words_alone_find_a_close_match_only(encoder):
    queries = [f"Shock as {BRIDGE}", "Astronauts brought back lunar cheddar"]
    assert search_over(CHECKS, None).related(queries) == [[1], []]


def test_ordinary_news_shows_nothing_and_is_never_encoded(encoder):
    news = ["Mayor opens new library as council debates budget", "Moon", "", "the of and"]
    assert search_over(CHECKS, encoder).related(news) == [[]] * 4
    assert encoder.vector.cache_info().misses == 0


def test_words_that_leave_no_doubt_spare_the_encoder_unless_a_rival_shares_them(encoder):
    post = f"{MOON}, and {BRIDGE}"
    assert search_over([Published(post), Published(PIE)], encoder).related([post]) == [[0]]
    assert encoder.vector.cache_info().misses == 0
    assert search_over([Published(post)], encoder)._replace(gists=lambda ids: {}).related([post]) == [[]]
    rivals = [Published(f"{post}: bake pie, oven pastry recipe"), Published(post)]
    assert search_over(rivals, encoder).related([post]) == [[1, 0]]
    assert encoder.vector.cache_info().misses


def test_a_check_deleted_since_the_index_was_built_is_passed_over(encoder):
    assert search_over(CHECKS, encoder)._replace(gists=lambda ids: {}).related([MOON]) == [[]]


@given(st.lists(st.text(max_size=30), max_size=6), st.text(max_size=30))
def test_a_stored_index_lists_only_documents_that_share_a_term(texts, extra):
    query = " ".join([*texts[:1], extra])
    index = WordIndex.from_bytes(WordIndex.build(enumerate(texts)).to_bytes())
    sharing = {place for place, text in enumerate(texts) if set(terms(text)) & set(terms(query))}
    found = index.shortlist(query, 5)
    assert set(found.ids) <= sharing and bool(found.ids) == bool(sharing)
    assert found.scores == sorted(found.scores, reverse=True)


def test_average_precision():
    assert average_precision(["a", "x", "b"], {"a", "b"}) == pytest.approx((1 + 2 / 3) / 2)
    assert average_precision(["x"] * 5 + ["a"], {"a"}) == 0


def test_words_alone_rank_check_that_well(real_data):
    checks = list(read_checks(real_data / CHECK_THAT / "factchecks.jsonl.gz"))
    queries = real_data / CHECK_THAT / "queries-devtest.jsonl"
    assert fmean(precisions(search_over(checks, None), checks, queries, shown_only=False)) > 0.89
