from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.accounts.credibility import Tally
from ml.accounts.engagements import Engagement, Profile
from ml.accounts.link_records import RatedLink, link_record
from ml.claims.evidence import ClaimEvidence
from ml.schema.reasons import BOT_WALL, OTHER_LANGUAGE, SHOP
from ml.schema.results import FactCheck, ListRating, Source
from ml.sites.publishers import PUBLISHERS
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from ml.verdict.rules.alerts import deserves_alert
from tests.ml.retrained.beat import StandInText

CLEAN, DOUBTFUL, BLATANT = -3, 0.5, 3
JUNK = BOT_WALL
BARELY_GOOD = ListRating(publisher=PUBLISHERS["lin"].title, date=None, grade="high", score=0.65)


def judge(score=CLEAN, local=None, text="word " * 120, **evidence):
    return Detector(StandInText(), local).judge([Evidence(f"score={score}", text, **evidence)])[0]


def shared(record=None, accounts=10, kind="post"):
    window = [Engagement(f"x:{n}", kind, 60.0 * n, profile=Profile(followers=n)) for n in range(accounts)]
    return {"window": window, "tallies": {e.account: record for e in window} if record else {}}


def links_to(*scores):
    """One link to a site of each score."""
    grades = ["low" if score < 1 / 3 else "mixed" if score < 0.6 else "high" for score in scores]
    shares = [RatedLink(str(n), f"{n}.test", s, grades[n]) for n, s in enumerate(scores)]
    return link_record(shares, "example.com", ())


def linked(*scores, accounts=10):
    window = shared(accounts=accounts)["window"]
    return {"window": window, "links": {e.account: links_to(*scores) for e in window}}


def site(grade=None, **record):
    return Source(site="example.com", grade=grade, summary=f"Rated {grade}." if grade else "", **record)


def check(match="decides", ruling="false"):
    return [
        FactCheck(
            id="1", claim="A claim", rating="Pants on fire", ruling=ruling, publisher="Checker", match=match
        )
    ]


class FixedTerms:
    def __init__(self, **terms):
        self.fixed = terms

    def terms(self, batch, contents):
        return [self.fixed] * len(batch)


@pytest.mark.parametrize(
    ("score", "evidence", "verdict"),
    [
        (CLEAN, {}, "no_warning"),
        (DOUBTFUL, {}, "unclear"),
        (BLATANT, {}, "likely_false"),
        (CLEAN, {"label": "fake"}, "likely_false"),
        (BLATANT, {"label": "real", "fact_checks": check()}, "no_warning"),
        (BLATANT, {"label": "satire"}, "satire"),
        (BLATANT, {"source": site("satire")}, "satire"),
        (CLEAN, {"fact_checks": check()}, "likely_false"),
        (CLEAN, {"fact_checks": check("claim_on_page", "mixed")}, "unclear"),
        (CLEAN, {"fact_checks": check("claim_on_page"), "source": site("high")}, "no_warning"),
        (CLEAN, {"source": site("low")}, "unclear"),
        (-0.6, {"source": site("low", fake_stories=50)}, "unclear"),
        (DOUBTFUL, {"source": site("low")}, "likely_false"),
        (1, {"source": site("low"), "text": "word " * 33}, "unclear"),
        (1, shared(Tally(fake_stories=1)), "unclear"),
        (BLATANT, {"source": site("high")}, "unclear"),
        (DOUBTFUL, shared(Tally(fake_stories=9)), "likely_false"),
        (DOUBTFUL, shared(Tally(real_stories=9)), "no_warning"),
        (DOUBTFUL, shared(Tally(fake_stories=1), accounts=1), "unclear"),
        (DOUBTFUL, shared(Tally(fake_stories=9), kind="reply"), "unclear"),
        (9, shared(Tally(real_stories=9)), "unclear"),
        (-9, shared(Tally(fake_stories=9)), "unclear"),
        (DOUBTFUL, shared(Tally(fake_stories=9, picked_fake_stories=9)), "unclear"),
        (CLEAN, shared(Tally(fake_stories=30)) | {"source": site(fake_stories=9)}, "likely_false"),
        (DOUBTFUL, linked(0.1, 0.2), "likely_false"),
        (DOUBTFUL, linked(0.1, 0.2, accounts=1), "unclear"),
        (DOUBTFUL, linked(*[0.1] * 6, accounts=1), "unclear"),
        (DOUBTFUL, linked(*[0.1] * 6, accounts=2), "unclear"),
        (DOUBTFUL, linked(0.1, accounts=3), "likely_false"),
        (DOUBTFUL, shared(Tally(fake_stories=9), accounts=1), "unclear"),
        (DOUBTFUL, shared(Tally(fake_stories=9), accounts=2), "likely_false"),
        (DOUBTFUL, linked(0.4, 0.4, 0.4), "unclear"),
        (DOUBTFUL, linked(0.1, 0.9, 0.9, 0.9), "no_warning"),
        (CLEAN, linked(*[0.1] * 9), "unclear"),
        (CLEAN, linked(*[0.1] * 9) | {"source": site("low")}, "unclear"),
        (BLATANT, linked(*[0.1] * 9) | {"source": site("high")}, "unclear"),
        (BLATANT, linked(0.9, 0.9), "unclear"),
        (DOUBTFUL, linked(*[0.9] * 20) | shared(Tally(fake_stories=9)), "likely_false"),
        (BLATANT, linked(0.9, 0.9) | {"source": site("low")}, "likely_false"),
        (CLEAN, {"unreadable": JUNK, **linked(0.1, 0.2, accounts=4)}, "unclear"),
        (CLEAN, {"unreadable": JUNK, **linked(0.1, 0.2)}, "likely_false"),
        (CLEAN, {"unreadable": SHOP, **linked(0.1, 0.2)}, "unclear"),
        (CLEAN, {"unreadable": JUNK, **linked(*[0.1] * 9, accounts=1)}, "not_checked"),
        (CLEAN, {"unreadable": OTHER_LANGUAGE, "source": site("high", ratings=[BARELY_GOOD])}, "not_checked"),
        (CLEAN, {"unreadable": JUNK, "source": site("low"), **linked(0.1, 0.2)}, "likely_false"),
        (CLEAN, {"unreadable": OTHER_LANGUAGE}, "not_checked"),
        (CLEAN, {"unreadable": OTHER_LANGUAGE, **linked(0.1, 0.2)}, "likely_false"),
        (CLEAN, {"unreadable": OTHER_LANGUAGE, "source": site("low")}, "unclear"),
        (CLEAN, {"unreadable": OTHER_LANGUAGE, "source": site("high")}, "no_warning"),
        (CLEAN, {"unreadable": OTHER_LANGUAGE, "source": site("high"), "text": "Ein Satz."}, "not_checked"),
        (CLEAN, {"unreadable": JUNK, "text": "", **linked(0.1, 0.2)}, "unclear"),
        (CLEAN, {"unreadable": JUNK, **linked(0.9, 0.9)}, "unclear"),
        (CLEAN, {"unreadable": JUNK, **linked(0.9, accounts=1)}, "not_checked"),
        (CLEAN, {"unreadable": JUNK}, "not_checked"),
        (CLEAN, {"unreadable": JUNK, "source": site("low")}, "not_checked"),
        (CLEAN, {"unreadable": JUNK, "source": site("satire")}, "satire"),
        (CLEAN, {"unreadable": JUNK, "label": "fake"}, "likely_false"),
        (CLEAN, {"unreadable": JUNK, "fact_checks": check()}, "likely_false"),
        (BLATANT, {"unreadable": JUNK, **shared()}, "not_checked"),
        (CLEAN, {"unreadable": JUNK, "source": site("low", fake_stories=50), **shared()}, "not_checked"),
        (CLEAN, {"unreadable": JUNK, **shared(Tally(fake_stories=9))}, "likely_false"),
    ],
)
def test_verdicts(score, evidence, verdict):
    result = judge(score, **evidence)
    assert result.verdict == verdict
    if verdict == "not_checked":
        assert (result.probability, result.reason, result.signals) == (
            None,
            evidence["unreadable"].sentence,
            [],
        )
    else:
        total = sum(signal.contribution for signal in result.signals)
        assert result.probability == pytest.approx(1 / (1 + exp(-total)), abs=1e-5)
        assert all(signal.sentence.endswith(".") for signal in result.signals)


@pytest.mark.parametrize("score", [CLEAN, DOUBTFUL, BLATANT])
@pytest.mark.parametrize(
    "evidence",
    [
        shared(),
        {"fact_checks": check("related")},
        {"source": site("platform", fake_stories=50)},
    ],
)
def test_what_moves_nothing(score, evidence):
    alone, result = judge(score), judge(score, **evidence)
    assert (result.verdict, result.probability) == (alone.verdict, alone.probability)


def test_timing_and_profiles_never_flag_without_bad_records():
    local = FixedTerms(sharers=4, social=4)
    assert judge(DOUBTFUL, local, **shared()).verdict == "unclear"
    assert judge(DOUBTFUL, local, **shared(Tally(real_stories=1))).verdict == "unclear"
    assert judge(DOUBTFUL, local, **shared(Tally(fake_stories=3))).verdict == "likely_false"


def test_a_bare_title_is_flagged_only_on_bad_records():
    local = FixedTerms(local_content=4)
    assert judge(CLEAN, local, unreadable=JUNK, **shared(accounts=1)).verdict == "unclear"
    assert judge(CLEAN, local, unreadable=JUNK, **shared(Tally(fake_stories=5))).verdict == "likely_false"


def test_a_small_fitted_term_takes_no_clearance_away():
    text = StandInText()
    text.clear_threshold = -2.5
    verdicts = [
        Detector(text, FixedTerms(social=term)).judge([Evidence("score=-3", **shared())])[0].verdict
        for term in (1, 2.2)
    ]
    assert verdicts == ["no_warning", "unclear"]


def test_a_satirical_tone_does_not_excuse_bad_records():
    detector, bad = Detector(StandInText()), [shared(Tally(fake_stories=9)), linked(0.1, 0.2)]
    batch = [Evidence("satire score=3", **more) for more in ({}, shared(), *bad)]
    assert [result.verdict for result in detector.judge(batch)] == ["satire"] * 2 + ["likely_false"] * 2


def test_only_a_flag_from_text_alone_says_so():
    assert judge(BLATANT, **shared()).headline == "Written like false news; not fact-checked"
    assert judge(BLATANT, source=site("low")).headline.startswith("Warning signs in its site and wording")
    assert judge(BLATANT, fact_checks=check()).headline == "Likely false or misleading"


def test_a_ruling_is_the_first_ground_and_sets_the_probability():
    result = judge(-9, label="fake")
    assert (result.signals[0].name, round(result.probability, 2)) == ("label", 0.99)
    assert (
        judge(fact_checks=check()).signals[0].sentence
        == "Checker rated a claim made on this page “Pants on fire”."
    )


def test_records_are_given_as_counts_weightiest_first():
    evidence = shared(Tally(real_stories=2, fake_stories=7), accounts=3)
    del evidence["tallies"]["x:0"]
    result = judge(0.1, source=site(real_stories=3, fake_stories=1), **evidence)
    assert [signal.sentence for signal in result.signals][:2] == [
        "2 of the first 3 accounts to share it have a record here: "
        "14 of 18 checked shares went to false stories.",
        "Of 4 other stories from example.com checked here, 1 was false.",
    ]


def test_results_keep_their_order_around_unreadable_rows():
    batch = [Evidence("score=3"), Evidence(unreadable=JUNK), Evidence("satire"), Evidence("score=-3")]
    verdicts = [result.verdict for result in Detector(StandInText()).judge(batch)]
    assert verdicts == ["likely_false", "not_checked", "satire", "no_warning"]


def test_an_odd_low_rated_link_takes_away_neither_a_clearance_nor_a_joke():
    odd = {"x:0": links_to(0.1), "x:1": links_to(0.1), "x:2": links_to(*[0.61] * 13)}
    evidence = {"window": shared()["window"], "links": odd}
    assert judge(-1.5, **evidence).verdict == judge(-1.5, **linked(0, 0, accounts=1)).verdict == "no_warning"
    assert Detector(StandInText()).judge([Evidence("satire score=3", **evidence)])[0].verdict == "satire"


def test_a_short_message_is_not_called_a_joke():
    message = Evidence("satire score=3", "A few words.", claims=ClaimEvidence(is_message=True))
    assert Detector(StandInText()).judge([message])[0].verdict == "unclear"


def test_only_bad_records_put_the_sharers_in_the_headline():
    assert judge(BLATANT, **linked(0.1, accounts=1)).ground == "wording"
    assert judge(BLATANT, **linked(0.1, 0.2)).ground == "sharers"


@pytest.mark.parametrize("poor", [1, 2])
@pytest.mark.parametrize("score", [CLEAN, DOUBTFUL])
def test_one_or_two_poor_sharers_in_ten_condemn_nothing(poor, score):
    ten, alone = {"window": shared()["window"]}, judge(score)
    by_links = judge(score, **linked(*[0.05] * 20, accounts=poor) | ten)
    by_stories = judge(score, **shared(Tally(fake_stories=20), accounts=poor) | ten)
    assert by_links.verdict == alone.verdict and by_stories.verdict != "likely_false"


def test_links_that_raise_no_flag_keep_the_probability_below_one():
    unflagged = judge(CLEAN, source=site("high"), **linked(*[0.05] * 9))
    assert unflagged.verdict == "unclear"
    assert unflagged.probability < judge(StandInText.flag_threshold + 0.01).probability


def test_the_headline_counts_the_poor_sharers():
    result = judge(DOUBTFUL, **linked(0.1, 0.2, accounts=4) | {"window": shared()["window"]})
    assert "(4 of its first 10 sharers)" in result.headline


@pytest.mark.parametrize(
    ("score", "evidence", "alerts"),
    [
        (BLATANT, {}, False),
        (DOUBTFUL, linked(0.1), False),
        (DOUBTFUL, {"source": site("low")}, False),
        (BLATANT, linked(0.1), True),
        (BLATANT, {"source": site("low")}, True),
        (DOUBTFUL, {"source": site("low"), **linked(0.1)}, True),
        (CLEAN, {"fact_checks": check()}, True),
    ],
)
def test_an_alert_takes_a_ruling_or_two_grounds(score, evidence, alerts):
    result = judge(score, **evidence)
    assert (result.verdict, deserves_alert(result)) == ("likely_false", alerts)


def test_green_needs_a_ground_other_than_wording():
    plain = judge(CLEAN)
    assert (plain.verdict, plain.tone) == ("no_warning", "neutral") and "Nothing was verified" in plain.advice
    for weak in ({"source": site(real_stories=9)}, linked(0.9, accounts=1), linked(0.9), shared()):
        assert judge(CLEAN, **weak).tone == "neutral"
    for ground in (
        {"source": site("high")},
        linked(*[0.9] * 6),
        shared(Tally(real_stories=5)),
        {"label": "real"},
    ):
        assert judge(CLEAN, **ground).tone == "good"


def test_accounts_that_act_together_weigh_as_one():
    ten = linked(0.1, 0.2) | shared(Tally(fake_stories=4))
    one = linked(0.1, 0.2, accounts=1) | shared(Tally(fake_stories=4), accounts=1)
    together = judge(0, **ten, together=[list(ten["links"])])
    assert together.probability == judge(0, **one).probability < judge(0, **ten).probability
    assert together.signals[0].sentence.endswith("within seconds, so they count as one voice.")


counts = st.integers(0, 12)
records = st.lists(
    st.tuples(counts, counts, st.lists(st.floats(0, 1), max_size=5)), min_size=1, max_size=5
)  # real stories, false ones, and the scores of sites
grades = st.sampled_from([None, "low", "mixed", "high"])
IMPROVEMENTS = [
    lambda real, fake, scores: (real + 1, fake, scores),
    lambda real, fake, scores: (real, max(fake - 1, 0), scores),
    lambda real, fake, scores: (real, fake, [*scores, 0.61]),
    lambda real, fake, scores: (real, fake, [min(score + 0.1, 1) for score in scores]),
]


def with_records(given_records, score, grade, local=None, **more):
    accounts = {f"x:{n}": record for n, record in enumerate(given_records)}
    return judge(
        score,
        local,
        window=[Engagement(account) for account in accounts],
        tallies={account: Tally(real, fake) for account, (real, fake, _) in accounts.items()},
        links={account: links_to(*scores) for account, (*_, scores) in accounts.items()},
        source=site(grade),
        **more,
    )


@pytest.mark.parametrize("improve", IMPROVEMENTS)
@given(given_records=records, score=st.integers(-6, 6), grade=grades, in_step=st.booleans())
def test_a_better_record_never_raises_the_probability(improve, given_records, score, grade, in_step):
    better, together = [improve(*given_records[0]), *given_records[1:]], [["x:0", "x:1"]] * in_step
    before, after = (with_records(r, score, grade, together=together) for r in (given_records, better))
    assert after.probability <= before.probability


@given(records, st.integers(-6, 6), grades)
def test_a_stranger_accuses_nobody(given_records, score, grade):
    before, after = (with_records(r, score, grade) for r in (given_records, [*given_records, (0, 0, [])]))
    assert after.probability <= before.probability
    assert after.verdict != "likely_false" or before.verdict == "likely_false"


@given(records, st.floats(-3, 9), grades)
def test_links_alone_never_flag_what_the_text_clears_or_a_well_rated_site(given_records, score, grade):
    score = round(score if grade == "high" else -0.51 - abs(score), 2)
    links_only = [(0, 0, [rating / 2 for rating in scores]) for *_, scores in given_records]
    assert with_records(links_only, score, grade).verdict != "likely_false"


def test_links_count_beside_a_retrained_term():
    local = FixedTerms(sharers=1)
    plain, fitted = (
        judge(BLATANT, local=model, **linked(0.1)).signals[0].contribution for model in (None, local)
    )
    assert fitted == pytest.approx(plain + 1) and plain > 0
