from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.claims.factchecks.dates import is_ambiguous, iso_date, possible_days


@pytest.mark.parametrize(
    "written",
    [
        "2019-03-28T23:10:00-0500",
        "2019/3/28",
        "20190328",
        "43552",
        "28/03/2019",
        "3/28/19 4:15 PM",
        "28.3.2019",
        "March 28, 2019",
        "Thu, 28 Mar 2019 10:00:00 GMT",
        "28 de marzo de 2019",
        "28. März 2019",
    ],
)
def test_a_day_in_any_spelling(written):
    assert iso_date(written) == "2019-03-28"


def test_an_ambiguous_day_is_kept_as_written_until_its_order_is_known():
    assert iso_date("02/09/2018") == "02/09/2018" and is_ambiguous("02/09/2018")
    assert possible_days("02/09/2018") == (date(2018, 2, 9), date(2018, 9, 2))
    assert iso_date("02/09/2018", "day_first") == iso_date("02.09.2018") == "2018-09-02"
    assert iso_date("07/07/2018") == "2018-07-07"


def test_a_month_gives_no_day_that_was_not_written():
    assert iso_date("February 2020") == "2020-02"
    assert possible_days("2020-02") == (date(2020, 2, 1), date(2020, 2, 29))


@pytest.mark.parametrize(
    "written", ["yesterday", "3 May", "31/02/2020", "2020-13-45", "0000-00-00", "1970-01-01", "2199-01-01"]
)
def test_what_names_no_day_is_not_guessed(written):
    assert iso_date(written) == written and possible_days(written) == ()


@given(st.from_regex(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,2}(\d\d)?", fullmatch=True).filter(str.isascii))
def test_reading_a_date_again_changes_nothing(written):
    stored = iso_date(written)
    assert iso_date(stored) == stored and possible_days(stored) == possible_days(written)
