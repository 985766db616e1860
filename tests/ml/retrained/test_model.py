import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from ml.credibility import Tally
from ml.detector import Detector
from ml.errors import InputError
from ml.evidence import Engagement, Evidence, Profile
from ml.readable import BOT_WALL, TOO_SHORT
from ml.records import Source
from ml.retrained.grams import post_grams
from ml.retrained.history import History, bare_evidence
from ml.retrained.model import FILE, LocalModel
from tests.ml.retrained import beat

UNSEEN = beat.stories(80, start=1_000)
STRANGERS = [Engagement(f"x:new{n}", created_at=60.0 * n) for n in range(10)]


@pytest.fixture(scope="module")
def evidence_for(fitted, training):
    history = History(training)
    return lambda story, posts=10: history.inform(bare_evidence(story, posts), fitted.learned)


def terms(model, *batch):
    return model.terms(batch, [-0.2] * len(batch))


@pytest.mark.parametrize(("posts", "least"), [(0, 0.8), (1, 0.85), (3, 0.9), (10, 0.95), (100, 0.95)])
def test_one_model_serves_any_number_of_posts(fitted, evidence_for, posts, least):
    results = Detector(beat.StandInText(), fitted.model).judge([evidence_for(s, posts) for s in UNSEEN])
    right = [(r.probability >= 0.5) == (s.label == "fake") for r, s in zip(results, UNSEEN, strict=True)]
    assert np.mean(right) >= least


def test_every_signal_takes_part(fitted, evidence_for):
    (result,) = Detector(beat.StandInText(), fitted.model).judge([evidence_for(UNSEEN[1])])
    assert result.verdict == "likely_false"
    moved = {signal.name for signal in result.signals if signal.contribution}
    assert moved == {"content", "local_content", "source", "sharers", "social"}


def test_terms_are_zero_without_their_evidence(fitted):
    (found,) = terms(fitted.model, Evidence(UNSEEN[1].title, UNSEEN[1].text))
    assert found.local_content != 0
    assert found[1:] == (0, 0, 0)


def test_an_article_from_elsewhere_is_left_alone_even_among_strangers(fitted):
    article = Evidence("Bank keeps interest rates on hold", beat.ELSEWHERE, window=STRANGERS)
    assert not any(terms(fitted.model, article)[0].values())


def test_thin_records_do_not_flag_an_article_from_elsewhere(fitted):
    tallies = {e.account: Tally(fake_stories=1) for e in STRANGERS}
    article = Evidence("Bank keeps rates on hold score=-6", beat.ELSEWHERE * 3, None, STRANGERS, tallies)
    (result,) = Detector(beat.StandInText(), fitted.model).judge([article])
    assert result.verdict != "likely_false" and result.probability < 0.8


def test_caution_holds_a_story_at_doubt_and_never_clears_it(fitted, evidence_for):
    def totals(caution):
        model = replace(fitted.model, blend=fitted.model.blend._replace(caution=np.array([caution])))
        return np.sum(terms(model, *batch), axis=1) - 0.2

    batch = [replace(evidence_for(story), window=window) for story in UNSEEN for window in ([], STRANGERS)]
    bold, wary = totals(-100), totals(100)
    assert (wary < bold - 0.1).any()
    assert ((wary > 0) == (bold > 0)).all()


def test_a_site_with_a_good_record_takes_no_story_past_doubt(fitted, evidence_for):
    wary = replace(fitted.model, blend=fitted.model.blend._replace(caution=np.array([100.0])))
    eager = replace(wary, site_stage=wary.site_stage._replace(weights=wary.site_stage.weights * 0 + 1))
    site = Source(site="sound.example", real_stories=9, fake_stories=8)
    batch = [replace(evidence_for(story, posts=0), source=site) for story in UNSEEN]
    assert np.sum(terms(eager, *batch), axis=1).max() - 0.2 == pytest.approx(0.7)


def test_the_title_of_a_junk_page_adds_nothing(fitted):
    bare, walled = terms(fitted.model, *(Evidence(UNSEEN[1].title, "", why) for why in (TOO_SHORT, BOT_WALL)))
    assert bare.local_content != 0 and walled.local_content == 0


def test_unknown_sharers_have_no_term(fitted, evidence_for):
    assert terms(fitted.model, replace(evidence_for(UNSEEN[0]), window=STRANGERS))[0].sharers == 0


def test_undoing_an_accounts_labels_undoes_what_was_learned_of_it(fitted, evidence_for):
    undone = replace(evidence_for(UNSEEN[1]), tallies={})
    assert undone.learned
    assert terms(fitted.model, undone) == terms(fitted.model, replace(undone, learned={}))


def test_links_to_rated_sites_still_count(fitted, evidence_for):
    plain = evidence_for(UNSEEN[0])
    linking = {
        name: record._replace(rated_links=20, low_rated_links=20) for name, record in plain.tallies.items()
    }
    before, after = terms(fitted.model, plain, replace(plain, tallies=linking))
    assert after.sharers > before.sharers + 1


def test_a_result_does_not_depend_on_its_batch(fitted, evidence_for):
    batch = [evidence_for(story, posts) for story, posts in zip(UNSEEN, [10, 0, 1, 3, 10], strict=False)]
    alone = [terms(fitted.model, evidence)[0] for evidence in batch]
    assert np.allclose(terms(fitted.model, *batch), alone, atol=1e-4)


@pytest.mark.parametrize(
    "window",
    [
        [Engagement("x:fake1")],
        [Engagement("x:fake1", created_at=5.0), Engagement("x:fake2")],
        [Engagement("x:fake1", "reply", 5.0)],
        [Engagement("x:fake1", "like", 5.0)],
        [Engagement("x:fake1", created_at=5.0, text="\ud83d ü" * 10**4, profile=Profile(2**52))] * 10,
        [Engagement(f"x:{n}", "repost", n) for n in range(500)] + [Engagement("x:fake1", created_at=1e9)],
    ],
)
def test_odd_windows_get_finite_terms(fitted, window):
    evidence = Evidence("\ud800", "", "No text.", window, {"x:fake1": Tally(0, 9)}, {"x:fake1": b"short"})
    assert np.isfinite(terms(fitted.model, evidence)).all()


def test_a_saved_model_scores_alike_and_loads_no_training_library(fitted, evidence_for, tmp_path):
    fitted.model.save(tmp_path)
    evidence = evidence_for(UNSEEN[0])
    assert terms(LocalModel.load(tmp_path), evidence) == terms(fitted.model, evidence)
    script = """
import pathlib, sys, ml.detector
from ml.evidence import Engagement, Evidence
from ml.retrained.model import LocalModel
LocalModel.load(pathlib.Path(sys.argv[1])).terms([Evidence("A title", window=[Engagement("x:1")])], [0])
assert not {"torch", "sklearn", "scipy"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


def test_the_model_file_names_no_account(fitted, tmp_path):
    fitted.model.save(tmp_path)
    content = (tmp_path / FILE).read_bytes()
    assert len(fitted.learned) == 80
    assert not any(account.encode() in content or row in content for account, row in fitted.learned.items())


def test_the_accounts_that_a_post_mentions_are_not_learned():
    assert post_grams("So says @ann@example.social").tolist() == post_grams("So says @bob_2").tolist()


def test_a_half_written_or_older_model_is_refused(fitted, tmp_path, monkeypatch):
    fitted.model.save(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr("ml.retrained.model.FORMAT", 0)
        with pytest.raises(InputError, match="another version"):
            LocalModel.load(tmp_path)
    (tmp_path / FILE).write_bytes((tmp_path / FILE).read_bytes()[:-100])
    with pytest.raises(InputError, match="cannot be read"):
        LocalModel.load(tmp_path)
