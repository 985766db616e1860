"""What comes first, what folds together, and who spread it."""

import pytest

from desktop.batch import own_columns
from desktop.batch.cells import number_in
from desktop.batch.details import details_of
from desktop.batch.export import export
from desktop.batch.grouping import take, take_apart
from desktop.batch.query import OWN, Query, select
from desktop.batch.reasons import main_reason
from desktop.batch.sharers import network_of, spreaders
from desktop.batch.store import Batch
from desktop.label_question import question_before
from desktop.progress import Progress
from desktop.wording import HEADING_CHARS, short_heading
from ml.schema.results import FactCheck, Result, Sentence, Sharer, Signal
from tests.desktop.batch.making import flagged, grouped, made
from tests.desktop.samples import RANT


def titles(batch, **query):
    listing = select(batch, Query(**query))
    return [listing[line].title for line in listing.lines]


def test_the_queue_weighs_risk_reach_and_rulings(tmp_path):
    rows = {
        "cleared, viral": ("9M", Result(verdict="no_warning", probability=0.1)),
        "unsure": ("50", Result(verdict="unclear", probability=0.5)),
        "ruled on": ("500", flagged("ruling")),
        "flagged": ("50", flagged()),
        "flagged, wide": ("1.2K", flagged()),
        "unsure, viral": ("40,000", Result(verdict="unclear", probability=0.5)),
        "labelled here": ("5000", flagged("ruling")),
    }
    with made(tmp_path, [{"title": title, "Shares": shares} for title, (shares, _) in rows.items()]) as batch:
        batch.save({number: result for number, (_, result) in enumerate(rows.values())})
        batch.set_label(6, "fake", "server", "1")
        assert titles(batch) == [
            *("flagged, wide", "unsure, viral", "flagged", "ruled on", "unsure"),
            *("labelled here", "cleared, viral"),
        ]
        own_columns.choose(batch, ["Shares"], None)
        assert titles(batch)[:3] == ["flagged", "flagged, wide", "ruled on"]
        assert titles(batch, sort=f"{OWN}Shares")[:4] == [
            "cleared, viral",
            "unsure, viral",
            "labelled here",
            "flagged, wide",
        ]


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *(
            (cell, 1200)
            for cell in (1200, "1200.0", "1,200", "1.200", "1\u202f200", "1.2K", "1,2 k", "1200+")
        ),
        *((cell, None) for cell in ("", "n/a", None, "nan", "1e999", "2026-05-01")),
        ("0.125", 0.125),
    ],
)
def test_a_count_is_read_as_people_type_it(cell, number):
    assert number_in(cell) == number


def test_a_story_sums_up_its_rows_and_one_taken_out_stays_out(tmp_path):
    articles = [
        {"url": f"https://s{n}.example/a", "Shares": 10, "Date": f"2026-05-0{3 - n}"} for n in range(3)
    ]
    check = FactCheck(id="1", claim="A claim", rating="False", ruling="false", match="repeats_claim")
    with made(tmp_path, articles) as batch:
        batch.save({0: Result(verdict="unclear"), 1: flagged("ruling", fact_checks=[check]), 2: flagged()})
        take(batch, grouped(["g1"] * 3), 3)
        [story] = map(batch.stories.line, batch.stories.members)
        assert (story.size, story.site, story.reach, story.lead) == (3, "3 sites", 30, 1)
        assert (story.fact_check, story.strength) == ("False", "In 1 of its 3 rows")
        assert story.first_seen == batch.rows[2].first_seen < batch.rows[0].first_seen
        take_apart(batch, [0])
        take(batch, grouped(["g1"] * 3), 3)
    reopened = Batch(batch.path)
    assert [entry.result.group for entry in reopened.entries(range(3))] == [None, "g1", "g1"]
    assert list(reopened.stories.members.values()) == [[1, 2]]
    reopened.close()


@pytest.mark.parametrize(
    ("hoax", "other", "title", "label", "choices"),
    [
        ("likely_false", "likely_false", "Banks will close", "fake", None),
        ("likely_false", "unclear", "No, banks will not close", "fake", [[0, 1], [0]]),
        ("likely_false", "satire", "Banks will close", "fake", [[0, 1], [0]]),
        ("unclear", "unclear", "No, banks will not close", "fake", [[0, 1]]),
        ("no_warning", "no_warning", "Banks will close", "fake", [[0, 1]]),
        ("likely_false", "no_warning", "No, banks will not close", "real", [[0, 1], [1]]),
        ("likely_false", "no_warning", "No, banks will not close", None, None),
    ],
)
def test_a_story_s_label_reaches_no_unlike_row_unseen(tmp_path, hoax, other, title, label, choices):
    with made(tmp_path, [{"title": "Banks will close"}, {"title": title}]) as batch:
        batch.save({0: Result(verdict=hoax), 1: Result(verdict=other)})
        take(batch, grouped(["g1"] * 2), 2)
        question = question_before(select(batch, Query()), [-1], label)
    assert (question and list(question.choices.values())) == choices
    assert not question or title in question.text


def test_a_loose_fact_check_shows_but_not_as_a_ruling(tmp_path):
    check = FactCheck(id="1", claim="Another claim", rating="False", ruling="false", publisher="Checkers")
    with made(tmp_path, [{"text": "One"}]) as batch:
        batch.save({0: Result(verdict="unclear", fact_checks=[check])})
        assert (batch.rows[0].fact_check, batch.rows[0].fact_ruling) == ("Checkers", None)
        assert titles(batch, subset="open") == titles(batch, subset="fact_checked") == ["One"]


def test_repeat_spreaders_come_first_and_copies_and_replies_do_not_count(tmp_path):
    copier, repeater = Sharer(account="x:copier"), Sharer(account="x:repeater")
    corrector = Sharer(account="x:corrector", kind="reply")
    shared = [[copier], [copier], [copier, repeater, corrector], [repeater, corrector]]
    with made(tmp_path, [{"text": str(number)} for number in range(4)]) as batch:
        batch.save({number: flagged(sharers=those) for number, those in enumerate(shared)})
        take(batch, grouped(["g1", "g1", "g1", None]), 4)
        assert [(a.account, a.flagged_here) for a in spreaders(batch)] == [("x:repeater", 2), ("x:copier", 1)]
        assert sorted(network_of(batch).links) == [("x:copier", -1), ("x:repeater", -1), ("x:repeater", 3)]
        assert select(batch, Query(account="x:corrector")).matches == 0


def test_sharing_a_sound_report_on_a_hoax_is_not_spreading_it(tmp_path):
    with made(tmp_path, [{"text": "A hoax"}, {"text": "It is a hoax"}]) as batch:
        debunk = Result(verdict="no_warning", sharers=[Sharer(account="x:honest")])
        batch.save({0: flagged(sharers=[Sharer(account="x:spreader")]), 1: debunk})
        take(batch, grouped(["g1"] * 2), 2)
        assert [account.account for account in details_of(batch, -1).spreaders] == ["x:spreader"]


def test_a_filtered_report_counts_the_whole_batch_and_tells_nothing_of_other_rows(tmp_path):
    with made(
        tmp_path, [{"url": f"https://mixed.example/{n}", "title": f"Story {n}"} for n in range(9)]
    ) as batch:
        batch.save({n: flagged() if n < 7 else Result(verdict="no_warning") for n in range(9)})
        take(batch, grouped([None] * 6 + ["g1"] * 3), 9)
        batch.set_fields([8], shortlisted=True, note="Ask the source")
        export(batch, range(7), tmp_path / "out.html", Progress())
    report = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "7 of 9" in report and "7 of 7" not in report
    assert "In 1 of its 3 rows" in report and "shortlisted 1 story" in report
    assert "Story 8" not in report and "Ask the source" not in report


def test_the_main_reason_adds_to_the_verdict():
    wording = Signal(name="content", contribution=4, sentence="It is written like false news.")
    site = Signal(name="source", contribution=1, effect="Raises concern", sentence="Its site is rated low.")
    marked = [Sentence(text="Wake up!", weight=3), Sentence(text="Vile lies.", weight=1, technique="doubt")]
    assert main_reason(flagged(signals=[wording, site], sentences=marked)) == site.sentence
    assert main_reason(flagged(signals=[wording], sentences=marked)) == "Casts doubt: “Vile lies.”"
    assert main_reason(Result(verdict="no_warning", signals=[wording], sentences=marked)) == ""


def test_an_untitled_row_gets_a_short_heading():
    assert short_heading(RANT).endswith("will never tell you.")
    assert all(len(short_heading(text)) <= HEADING_CHARS for text in ("word " * 99, "x" * 999))


def test_an_unverified_claim_with_much_at_stake_comes_before_ordinary_news(tmp_path):
    results = {
        "fete": Result(verdict="no_warning", probability=0.3),
        "gossip": Result(verdict="unclear", probability=0.6),
        "recall": Result(verdict="no_warning", probability=0.01, stake="health"),
        "rant": flagged(),
    }
    with made(tmp_path, [{"title": title} for title in results]) as batch:
        batch.save(dict(enumerate(results.values())))
        assert titles(batch) == ["rant", "recall", "gossip", "fete"]


def test_one_green_row_does_not_make_its_story_green(tmp_path):
    with made(tmp_path, [{"text": "One"}, {"text": "Two"}]) as batch:
        green = Result(verdict="no_warning", tone="good", sharers=[Sharer(account="x:1")])
        batch.save({0: green, 1: Result(verdict="no_warning")})
        take(batch, grouped(["g1"] * 2), 2)
        assert batch.stories.line(-1).tone == "neutral"
