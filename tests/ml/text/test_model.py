import base64
import math
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ml.research.text_model import probes
from ml.research.text_model.measuring import outside_figures
from ml.research.text_model.mix import read_stories
from ml.text.calibration import ANY_FALSE, SATIRE_NOT_HOAX
from ml.text.model import SHIPPED, WEIGHTS_FILE, TextModel, is_whole
from ml.text.ngrams import PARTS
from tests.ml.text.articles import DEBUNK, RANT, REPORT, SATIRE

MIXED = (REPORT[0], REPORT[1][:400] + "\n\n" + RANT[1][:450])
ARTICLES = [REPORT, RANT, SATIRE, DEBUNK, MIXED]


@pytest.fixture(scope="module")
def model():
    return TextModel.load()


def verdicts(model, articles):
    found = probes.verdicts(model, articles)
    return found.flagged.tolist(), found.cleared.tolist(), found.satire.tolist()


def test_a_report_a_rant_and_satire_are_told_apart(model):
    report, rant, satire = model.score([REPORT, RANT, SATIRE])
    assert report.log_odds < model.clear_threshold < model.flag_threshold < rant.log_odds
    assert [report.satire, rant.satire, satire.satire] == [False, False, True]


def test_quoting_a_claim_to_debunk_it_is_not_making_it(model):
    assert model.score([DEBUNK])[0].log_odds < model.flag_threshold


@pytest.mark.parametrize("article", [(RANT[0], ""), (RANT[0], RANT[1][:120]), (SATIRE[0], ""), ("", "")])
def test_a_few_words_accuse_nobody(model, article):
    [score] = model.score([article])
    assert score.log_odds < model.flag_threshold
    assert not score.satire


@pytest.mark.parametrize(
    "junk",
    [
        base64.a85encode(random.Random(0).randbytes(3_000), wrapcol=70).decode(),
        "\n".join(f"Hoax {word} Lies Globalists" for word in sorted(set(RANT[1].split())) if len(word) > 4),
        "We need you to subscribe today. Tell all of your friends the truth about the corrupt elites now! "
        "Do not let them silence the videos that they fear. Please send us your donation right now. "
        "It is the only way to wake up the people of this country.",
    ],
    ids=["the bytes of a PDF", "a list of tags", "a plea"],
)
def test_what_is_not_prose_accuses_nobody(model, junk):
    [score] = model.score([(RANT[0], junk)])
    assert score.log_odds < model.flag_threshold
    assert not score.satire


def test_sound_lines_without_full_stops_are_still_cleared(model):
    words = REPORT[1].replace(".", "").replace(",", "").split()
    lines = [" ".join(words[at : at + 3]).capitalize() for at in range(0, len(words), 3)]
    assert model.score([("", "\n".join(lines))])[0].log_odds < model.clear_threshold


@pytest.mark.parametrize("edit", probes.HARMLESS_EDITS)
def test_harmless_edits_keep_the_verdict(model, edit):
    edited = [(title, probes.HARMLESS_EDITS[edit](text)) for title, text in ARTICLES[:4]]
    assert edited != ARTICLES[:4]
    assert verdicts(model, edited) == verdicts(model, ARTICLES[:4])


def test_swapping_parties_changes_nothing(model):
    assert probes.swap_parties(RANT[1]) != RANT[1]
    swapped, plain = model.score([(RANT[0], probes.swap_parties(RANT[1])), RANT])
    assert swapped.log_odds == plain.log_odds


def test_a_bland_opening_does_not_hide_a_rant(model):
    opening = "\n\n".join(REPORT[1].split("\n\n")[:2])
    assert model.score([(RANT[0], f"{opening}\n\n{RANT[1]}")])[0].log_odds > model.flag_threshold


def test_techniques_are_named_in_a_rant_and_never_in_a_cleared_text(model):
    rant, report = model.score([RANT, REPORT])
    assert rant.sentences[0].technique in rant.techniques
    assert sum(rant.techniques.values()) >= sum(bool(s.technique) for s in rant.sentences)
    assert not report.techniques
    assert not any(s.technique for s in report.sentences)


def test_pleas_and_tag_lists_are_never_marked(model):
    furniture = (
        "The corrupt globalist tyrants are desperate to destroy this site! We survive on your donations.\n\n"
        "Deep State, Hoax, Globalists, Big Pharma, Lies, Propaganda, Tyranny, Evil Elites"
    )
    [score] = model.score([(RANT[0], f"{RANT[1]}\n\n{furniture}")])
    assert len(score.sentences) == 3
    assert not any(text in furniture for text in [*score.claims, *(s.text for s in score.sentences)])


def test_claims_are_the_sentences_with_facts(model):
    [score] = model.score([REPORT])
    assert 1 <= len(score.claims) <= 3
    assert any("$4.2 million" in claim for claim in score.claims)
    assert (
        model.score([("", "I think that we should all try to be a little kinder to one another.")])[0].claims
        == []
    )


def test_marked_sentences_are_the_articles_own_and_point_to_the_verdict(model):
    for (title, text), sign in ((RANT, 1), (REPORT, -1)):
        [score] = model.score([(title, text)])
        assert len(score.sentences) == 3
        assert all(s.text in f"{title}\n{text}" and s.weight * sign > 0 for s in score.sentences)


def test_a_score_depends_on_neither_batch_nor_thread_nor_explaining(model):
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda article: model.score([article], explain=False)[0], ARTICLES))
    assert [score.log_odds for score in alone] == [score.log_odds for score in model.score(ARTICLES)]
    assert not any(score.sentences for score in alone)


@pytest.mark.parametrize(
    "unit",
    [
        "a",
        ". ",
        "\n",
        "A. ",
        "(",
        "By Ab ",
        "\ud800<s>",
        "新闻",
        "9,",
        "\ufdfa",
        "&#0;",
        "&#99999999;",
        "\u200b",
        "\n1 ",
    ],
)
def test_odd_text_at_the_size_limit_gets_a_finite_score(model, unit):
    [score] = model.score([(unit * 1_000, unit * (1_000_000 // len(unit)))])
    assert math.isfinite(score.log_odds)


def test_serving_imports_no_training_library():
    script = (
        "import sys; from ml.text.model import TextModel; TextModel.load().score([('', 'A sentence.')]);"
        "print([name for name in ('torch', 'sklearn', 'scipy', 'transformers') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-P", "-c", script], text=True).strip() == "[]"


def test_the_shipped_files_fit_their_limit_and_their_card(model):
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 40e6
    assert model.name in (SHIPPED / "README.md").read_text("utf-8")


def test_one_flipped_bit_shows_that_the_weights_are_damaged(tmp_path):
    copy = shutil.copytree(SHIPPED, tmp_path / "model")
    assert is_whole(copy)
    weights = (copy / WEIGHTS_FILE).read_bytes()
    (copy / WEIGHTS_FILE).write_bytes(weights[:-1] + bytes([weights[-1] ^ 1]))
    assert not is_whole(copy)


def test_on_real_articles_it_ranks_well_and_marks_what_matters(model, real_data):
    stories = [story for story in read_stories(real_data / "politifact") if len(story.text) > 500][::8]
    assert outside_figures(model, stories)["AUC"] > 0.75
    marked, unmarked = probes.faithfulness(model, [(s.title, s.text) for s in stories[::2]]).values()
    assert marked > 2 * abs(unmarked)


@pytest.mark.parametrize(
    "after", [RANT[1], SATIRE[1] * 2, f"{RANT[0]}\n{RANT[1]}\n{SATIRE[1]}"], ids=range(3)
)
def test_what_follows_a_sound_story_cannot_get_it_a_banner(model, after):
    alone, joined = model.score([("", after), (REPORT[0], f"{REPORT[1]}\n{after}")])
    assert alone.satire or alone.log_odds > model.flag_threshold
    assert joined.log_odds < model.flag_threshold
    assert not joined.satire


def test_the_wording_of_sober_propaganda_alone_flags_nothing(model):
    scores = np.full((len(PARTS), SATIRE_NOT_HOAX + 1), -9.0)
    scores[:, ANY_FALSE] = 30
    log_odds = model.calibration.log_odds(model.calibration.by_kind(scores), 500)
    assert model.clear_threshold < log_odds < model.flag_threshold
