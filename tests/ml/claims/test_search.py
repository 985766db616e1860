import random
from itertools import compress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.claims import glance
from ml.claims.encoder import Encoder
from ml.claims.factchecks.published import Published
from ml.claims.index import WordIndex
from ml.claims.search import FOR_HEADLINE, FOR_POST
from ml.claims.words import clean_query, sentences, terms
from ml.research.search_weights import search_over
from tests.ml.claims.samples import BRIDGE, MOON, tiny_encoder

PIE = "Bake a pie in the oven with the pastry recipe that astronauts brought back"
CHECKS = [Published(MOON), Published(BRIDGE), Published(PIE)]


@pytest.fixture
def encoder():
    return Encoder(*tiny_encoder())


def test_a_post_is_read_as_plain_words():
    post = "So #MoonCheese is real @NASAHistory https://t.co/x — Ann (@ann) March 1, 2024"
    assert sentences(clean_query(post)) == ["So Moon Cheese is real NASA History", "Ann"]
    assert sentences("U.S. Sen. Ode left on Jan. 6. Why?") == ["U.S. Sen. Ode left on Jan. 6.", "Why?"]
    assert terms("The U.S. mayor’s cafés: 1,000") == terms("US Mayors cafe 1000")


def test_a_statement_loses_only_the_speaker_that_its_address_names():
    url = "https://checkers.org/factchecks/2020/jan/01/ann-ode/no-tax/"
    assert Published("Ann Ode-Says the tax doubled", url=url).statement == "the tax doubled"
    assert Published("COVID-19 doubled the tax", url=url).statement == "COVID-19 doubled the tax"


def test_meaning_chooses_among_checks_that_share_the_words(encoder):
    asked = [(f"Astronauts brought back {thing}", FOR_POST) for thing in ("lunar cheddar", "a pie recipe")]
    assert [hits[0].id for hits in search_over(CHECKS, encoder).hits(asked)] == [0, 2]


def test_ordinary_news_and_claims_word_for_word_are_never_encoded(encoder):
    texts = [MOON, "Mayor opens new library as council debates budget", "Moon", "", "the of and"]
    found = search_over(CHECKS, encoder).hits([(text, FOR_HEADLINE) for text in texts])
    assert [[hit.id for hit in hits] for hits in found] == [[0], [], [], [], []]
    assert encoder.vector.cache_info().misses == 0


def test_a_check_deleted_since_the_index_was_built_is_passed_over(encoder):
    assert search_over(CHECKS, encoder)._replace(checks=lambda ids: {}).hits([(MOON, FOR_POST)]) == [[]]


@given(st.lists(st.text(max_size=30), max_size=6), st.text(max_size=30))
def test_a_stored_index_lists_only_documents_that_share_a_term(texts, extra):
    query = set(terms(" ".join([*texts[:1], extra])))
    index = WordIndex.from_bytes(WordIndex.build(enumerate(texts)).to_bytes())
    sharing = {place for place, text in enumerate(texts) if set(terms(text)) & query}
    found = index.shortlist(query, 5)
    assert set(found.ids) <= sharing and bool(found.ids) == bool(sharing)
    assert found.scores == sorted(found.scores, reverse=True)


@pytest.mark.parametrize("seed", range(3))
def test_a_glance_finds_a_check_only_where_one_has_enough_of_the_words(seed):
    chance, words = random.Random(seed), [f"w{number}" for number in range(300)]
    texts = [" ".join(chance.choices(words, [1 / n for n in range(1, 301)], k=8)) for _ in range(3_100)]
    index = WordIndex.build(enumerate(texts[:3_000]))
    stored, others = (
        [set(terms(text)) for text in part] for part in (texts[:3_000], [*texts[3_000:], "", "x"])
    )
    assert all(glance.reach(index, stored[:100], [(100, 0.9)] * 100))
    reached = glance.reach(index, others, [(100, 0.7)] * len(others))
    assert 0 < sum(reached) < 100
    for wanted in compress(others, reached):
        rarity = index.rarities(wanted)
        assert max(sum(map(rarity.get, wanted & held)) for held in stored) >= 0.65 * sum(rarity.values())
