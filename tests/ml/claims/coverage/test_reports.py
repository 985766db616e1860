from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.claims.coverage.items import items_in
from ml.claims.coverage.reports import Report, headline_and_summary, independent
from ml.claims.coverage.voice import is_own_voice

WIRE = "The Skerry lighthouse closed on Monday after waves broke its lantern and flooded the house below"


def report(site, title, summary=""):
    return Report(f"https://{site}/a", site, title, summary, datetime(2026, 1, 1, tzinfo=UTC))


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        (("bbc.com", "Lighthouse closes"), ("bbc.co.uk", "Storm shuts a beacon"), 1),
        (("a.org", "Skerry lighthouse closes"), ("b.org", "Skerry Lighthouse Closes - The Daily B"), 1),
        (
            ("a.org", "Lighthouse closes", WIRE),
            ("b.org", "Storm shuts a beacon", f"OSLO — {WIRE}, police said."),
            1,
        ),
        (
            ("apnews.com", "Lighthouse closes"),
            ("b.org", "Storm shuts a beacon", "OSLO (AP) — It is dark."),
            1,
        ),
        (("a.org", "Ann Ode dies at 90", WIRE), ("b.org", "Ann Ode dies at 90", "She wrote nine novels."), 2),
        (("a.org", "Ann Ode dies at 90"), ("b.org", "Novelist Ann Ode has died"), 2),
    ],
    ids=["one publisher", "one headline", "one text", "one wire", "own texts", "own headlines"],
)
def test_reports_count_once_unless_they_are_independent(one, other, count):
    assert len(independent([report(*one), report(*other)])) == count


def test_a_summary_does_not_repeat_its_headline():
    assert headline_and_summary("It <i>closed</i>", "It closed\n\nWaves broke it.")[1] == "Waves broke it."


@pytest.mark.parametrize(
    "written", ["2026-03-28T01:00:00+01:00", "Sat, 28 Mar 2026 00:00:00 GMT", "28/03/2026"]
)
def test_a_reports_date(written):
    assert next(items_in([{"published": written}])).published == datetime(2026, 3, 28, tzinfo=UTC)


@given(st.text(st.characters(codec=None)), st.text(st.characters(codec=None)))
def test_any_words_can_be_stored(title, text):
    assert b"\0" not in "".join(headline_and_summary(title, text)).encode()


def test_one_hedging_word_takes_a_headline_out_of_its_outlets_own_voice():
    claim, flat = "The mayor sold the harbour bridge to a casino.", "mayor sold harbour bridge to casino"
    assert is_own_voice(flat, claim)
    for hedged in (f"Report: {flat}", f"{flat}, aide says", f"{flat}?"):
        assert not is_own_voice(hedged, claim), hedged


def test_headlines_that_share_a_long_run_of_words_are_one_story():
    opening = "Storm Edda leaves half of the island without power as"
    reports = [
        Report(f"https://{site}/a", site, f"{opening} {ending}", "", datetime(2026, 1, 1))
        for site, ending in (("courier.org", "ferries stop and schools close"), ("gazette.org", "crews wait"))
    ]
    assert len(independent(reports)) == 1
