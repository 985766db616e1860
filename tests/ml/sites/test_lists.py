import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.sites.lists import read_list
from ml.support.errors import InputError
from tests.ml.sites.samples import CRED1, IFFY, LIN


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "list").write_bytes(text.encode())
        return read_list(tmp_path / "list")

    return read


def test_each_list_is_recognised_by_its_content(read):
    assert [read(text).name for text in (LIN, CRED1, IFFY)] == ["lin", "cred1", "iffy"]
    assert read(LIN).entries["hoaxes.org"] == ("low", 0.05)
    assert set(read(IFFY).entries) == {"hoaxes.org", "de.rumours.org", "forum.org/politics"}


def test_mixed_factual_reporting_is_not_a_low_rating(read):
    assert read(CRED1).entries["tabloid.org"].grade == "mixed"
    assert read(CRED1).entries["rumours.org"].grade == "low"
    sheet = read('"Domain","Name","MBFC Fact"\n"a.org","A","VL"\n"b.org","B","M"')
    assert (sheet.name, sheet.entries) == ("iffy", {"a.org": ("low", None), "b.org": ("mixed", None)})


def test_unreliable_accuses_nobody_once_the_finer_column_is_gone(read):
    entries = read(CRED1.replace("iffy_factual", "renamed")).entries
    assert (entries["tabloid.org"].grade, entries["hoaxes.org"].grade) == ("mixed", "low")


def test_an_unknown_category_is_left_out_and_reported(read):
    found = read(CRED1 + "new.org,state_media,0.2,1,\n")
    assert found.skipped == ["new.org"] and "new.org" not in found.entries


@pytest.mark.parametrize("page", ["youtube.com/watch?v=1", "a.org/?author=7", "a.org/#/story"])
def test_a_rating_of_one_page_never_spreads_to_its_neighbours(read, page):
    found = read(f"{LIN}{page},0.1\n")
    assert (found.entries, found.skipped) == (read(LIN).entries, [page])


def test_a_list_saved_by_a_spreadsheet_reads_the_same(read):
    saved = "\ufeff" + LIN.replace(",", ";").replace(";0.", ";0,").replace("\n", "\r\n")
    assert read(saved) == read(LIN)


def test_the_plain_spelling_of_a_site_outranks_its_mirrors(read):
    assert read("domain,pc1\nm.a.org,0.1\na.org,0.9\nwww.a.org,0.2\n").entries == {"a.org": ("high", 0.9)}


def test_a_row_without_an_address_is_left_out_and_reported(read):
    assert read(LIN + "not a site,0.5\n").skipped == ["not a site"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LIN + "cut.or", "Line 12"),
        (LIN + "a.org,nan\n", "Line 12.*0 to 1"),
        (LIN + "a.org,0,95\n", "Line 12 has more cells"),
        (IFFY + "https://example.com", "Line 4"),
        ("<html><body>Sign in to the network</body></html>", "not a list"),
        ("domain,pc1\n", "empty"),
        ("", "empty"),
    ],
)
def test_a_broken_list_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.sampled_from([LIN, CRED1, IFFY]), st.integers(0, 300), st.text(max_size=8))
def test_damage_gives_sound_entries_or_a_clear_error(tmp_path_factory, text, place, junk):
    path = tmp_path_factory.getbasetemp() / "damaged-list"
    path.write_bytes((text[:place] + junk + text[place + 3 :]).encode())
    try:
        entries = read_list(path).entries
    except InputError as error:
        assert str(error)
    else:
        assert entries and all(score is None or 0 <= score <= 1 for _, score in entries.values())
