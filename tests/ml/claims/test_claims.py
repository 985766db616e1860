from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.factcheck_quality import Trial, message, on_posts
from ml.claims.claims import Claimant, matches
from ml.claims.factchecks.published import Published
from ml.claims.stance import is_debunk
from ml.research.search_weights import checks_of, posts_of, search_over

GIFT = "Actor Tomas Reiner donated $10 million to hospitals in Portugal"
SALT = "Gargling salt water does not kill the virus in your throat"
DEATH = "Singer Mira Olsen died of a heart attack after a vaccine booster"
SPANISH = "El gobierno de Ruritania prohibió la venta de pan en las escuelas"
CHECKS = [Published(claim, rating="False", date="2020-01-01") for claim in (GIFT, SALT, DEATH, SPANISH)]
BODY = "The money arrived on Monday, and the wards have begun to spend it. " * 12


def best(claimant, checks=CHECKS, may_decide=lambda _: True):
    [found] = matches(search_over(checks, None), [claimant], may_decide)
    return next(iter(found.values()), None)


@pytest.mark.parametrize(
    "text",
    [
        GIFT,
        GIFT.upper(),
        GIFT.replace(" ", "&nbsp;").replace("o", "o\u200b"),
        f"Is this true?\n\n{GIFT}",
        f"Is this a hoax? {GIFT}",
        f"{GIFT}, is this true?",
        f"Forwarded many times\n{GIFT}",
        f"My dentist sent this and I am not sure it is true.\n{GIFT}",
        f"Can you fact check this please\n{GIFT}",
        f"Hey, someone tell me if this is real or fake\n{GIFT}",
        f"Please fact check\n{GIFT}",
        f"Read before they delete it!\n{GIFT} https://example.org/gift",
        f"BREAKING: {GIFT}! I can't wait to hear the excuses.",
        "Tomas Reiner just donated 10 million dollars to Portugal's hospitals",
        "Did you know that Tomas Reiner donated $10m to hospitals in Portugal?",
        SALT,
        SPANISH,
    ],
)
def test_these_repeat_a_claim(text):
    assert best(message(text)) == "repeats_claim"


@pytest.mark.parametrize(
    "text",
    [
        "No, actor Tomas Reiner did not donate $10 million to hospitals in Portugal",
        "Tomas Reiner never donated $10 million to hospitals in Portugal",
        f"FALSE: {GIFT}",
        f"{GIFT}. This is a hoax.",
        f"Please stop sharing this hoax.\n{GIFT}",
        f"Not sure who started this, but it is fake.\n{GIFT}",
        f"{GIFT}? No.",
        f"{GIFT}?",
        f"{GIFT}. No, he didn't.",
        f"“{GIFT}” ❌",
        f"It is not true that {GIFT}",
        f"There is no evidence that {GIFT}",
        f"A viral post claims that {GIFT}",
        f"The minister said that {GIFT}",
        f"Posts on Facebook say:\n{GIFT}",
        f"{GIFT}. His agent denies it.",
        "Did actor Tomas Reiner donate $10 million to hospitals in Portugal?",
        GIFT.replace("Tomas Reiner", "Paul Adeyemi"),
        GIFT.replace("Tomas", "Greta"),
        GIFT.replace("Portugal", "Spain").lower(),
        GIFT.replace("$10", "$2"),
        GIFT.replace("million", "billion"),
        "Hospitals in Spain were donated $10 million by actor Tomas Reiner",
        "Actor Tomas Reiner wants to donate $10 million to hospitals in Portugal",
        "Actor Tomas Reiner visited hospitals in Portugal",
        "Actor Tomas Reiner stole $10 million from hospitals in Portugal",
        SALT.replace("does not kill", "kills"),
        "Singer Mira Olsen has died",
        "Singer Mira Olsen survived a heart attack after a vaccine booster",
        f"Es mentira que {SPANISH}",
        f"I wish {GIFT}!",
        GIFT.replace("Reiner", "Reiner's brother"),
        f"Remember when people thought {GIFT}",
        f"My uncle still swears that {GIFT}",
        f"{GIFT}. It came from a prank site.",
        "I love actor Tomas Reiner, best thing about hospitals in Portugal!",
        "Singer Mira Olsen is resting after a heart attack and a vaccine booster #getwell",
    ],
)
def test_these_do_not(text):
    assert best(message(text)) != "repeats_claim"


def test_one_shop_is_not_all_of_them():
    checks = [Published("Bakery chain Crumbwell is closing all of its shops for good", rating="False")]
    assert best(message("Crumbwell bakery chain closing all its shops for good"), checks) == "repeats_claim"
    assert best(message("Crumbwell bakery chain closing one of its shops for good"), checks) == "same_subject"


def test_news_of_an_event_does_not_repeat_a_miscaptioned_video_of_it():
    checks = [Published("A video shows the Tarnow ferry sinking near Osk harbour", rating="Miscaptioned")]
    news = "The Tarnow ferry is sinking near Osk harbour #breaking"
    assert best(message(news), checks) == "same_subject"
    assert best(message(f"Video: {news}"), checks) == "repeats_claim"


def test_a_capital_that_opens_a_post_is_no_other_first_name():
    checks = [Published("Tomas Reiner crashed a lakeside wedding and kissed the bride", rating="False")]
    for opening, match in (("Creepy photos of", "repeats_claim"), ("Photos of Greta", "same_subject")):
        post = f"{opening} Reiner crashing some lakeside wedding, kissing its bride"
        assert best(message(post), checks) == match


def test_a_denial_is_on_the_same_subject():
    assert best(message(f"{GIFT}. This is a hoax.")) == "same_subject"


def test_an_article_repeats_a_claim_in_its_headline_or_its_lead():
    assert best(Claimant(GIFT, BODY)) == "repeats_claim"
    assert best(Claimant("A generous star", f"{GIFT}. {BODY}")) == "repeats_claim"
    assert best(Claimant("A generous star", f"{BODY} {GIFT}.")) is None
    assert best(Claimant(GIFT, f"{BODY} The claim is false.")) == "same_subject"
    assert best(Claimant("Fact check: a star's gift", f"{GIFT}. {BODY}")) == "same_subject"
    assert best(Claimant(GIFT, BODY, may_only_quote=True)) == "related"


def test_years_after_a_check_only_its_very_words_repeat_it():
    reworded = "Mira Olsen, singer, died of heart attack after vaccine booster"
    assert best(Claimant(reworded, BODY, published=date(2020, 2, 1))) == "repeats_claim"
    assert best(Claimant(reworded, BODY, published=date(2024, 2, 1))) == "same_subject"
    assert best(Claimant(DEATH, BODY, published=date(2024, 2, 1))) == "repeats_claim"


@pytest.mark.parametrize(
    ("text", "checked", "match"),
    [
        ("Mira Olsen has died at 99", "2014-09-02", "same_subject"),
        ("Mira Olsen has died at 99", date.today().isoformat(), "repeats_claim"),
        ("Mira Olsen has died at 99 — Ann (@ann) September 1, 2014", "2014-09-02", "repeats_claim"),
        ("Mira Olsen has died while skiing", "2014-09-02", "repeats_claim"),
    ],
)
def test_an_old_death_hoax_does_not_make_todays_news_of_the_death_false(text, checked, match):
    check = Published(
        "Singer Mira Olsen has died skiing", title="Mira Olsen Died", rating="False", date=checked
    )
    assert best(message(text), [check]) == match


@pytest.mark.parametrize(
    ("claim", "news"),
    [
        ("Singer Mira Olsen has died", "Sad news. Singer Mira Olsen has died. She was 99."),
        ("Singer Mira Olsen has died of a heart attack", "Singer Mira Olsen has died of heart failure"),
    ],
)
def test_nor_does_it_when_the_news_shares_its_words(claim, news):
    checks = [Published(claim, rating="False", date="2014-09-02")]
    assert (best(message(claim), checks), best(message(news), checks)) == ("repeats_claim", "same_subject")


@pytest.mark.parametrize("ordinal", ["2nd", "second"])
def test_another_ordinal_is_another_number(ordinal):
    claim = "Mayor Ida Brandt announced that she is running for a third term in Tarnow"
    checks = [Published(claim, rating="False")]
    assert best(message(claim.replace("third", ordinal)), checks) == "same_subject"


def test_checks_that_disagree_decide_nothing_unless_one_is_unrecognised():
    checks = [Published(GIFT, rating="False"), Published(GIFT, rating="True")]
    assert best(message(GIFT), checks) == "same_subject"
    assert best(message(GIFT), checks, lambda key: key == 0) == "repeats_claim"
    assert best(message(GIFT), checks, lambda key: False) == "related"


def test_a_debunk_announces_itself_and_gives_a_verdict():
    assert is_debunk("Fact check: No, the bridge was not sold", "A post says so. The claim is false.")
    assert not is_debunk("Fact check: they sold the bridge", "Wake up, people!")
    assert not is_debunk("They sold the bridge", "The denial is false.")


@given(
    st.lists(st.text(max_size=12) | st.sampled_from([*GIFT.split(), "\n", "?", "—", "9,", "no"]), max_size=25)
)
def test_any_text_can_be_searched(words):
    text = " ".join(words)
    checks = [*CHECKS, Published(text or "x"), Published("https://a.org/1", title=text)]
    found = matches(search_over(checks, None), [message(text), Claimant(text, text)], lambda _: True)
    assert all(set(ids) <= set(range(len(checks))) for ids in found)


def test_words_alone_flag_most_of_check_thats_false_posts(real_data):
    checks = checks_of(real_data)
    false, _, true, shown = dict(
        on_posts(Trial(search_over(checks, None), checks), posts_of(real_data, "dev"))
    ).values()
    assert false > 0.5 and true < 0.03 and shown > 0.8


def test_a_changed_name_is_not_flagged_by_a_looser_wording_of_the_claim():
    looser = "Hospitals were donated $10 million by actor Tomas Reiner on Sunday"
    checks = [Published(claim, rating="False") for claim in (GIFT, looser)]
    [found] = matches(search_over(checks, None), [message(GIFT.replace("Portugal", "Spain"))], lambda _: True)
    assert list(found.values()) == ["same_subject", "same_subject"]
