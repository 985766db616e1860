import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.accounts.credibility import Tally
from ml.accounts.engagements import Engagement, Profile
from ml.retrained.history import bare_evidence
from ml.retrained.model import RetrainedModel
from ml.schema.reasons import BOT_WALL, NO_TEXT, TOO_SHORT
from ml.schema.results import Source
from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from tests.ml.retrained import beat

UNSEEN = beat.stories(80, start=1_000)
STRANGERS = [Engagement(f"x:new{n}", created_at=60.0 * n) for n in range(10)]
ELSEWHERE = Evidence("Bank keeps interest rates on hold score=-4", beat.ELSEWHERE * 3, window=STRANGERS)
BLATANT = replace(
    UNSEEN[1],
    title=" ".join(beat.LEANING["fake"]),
    text=re.sub("|".join(beat.LEANING["real"]), "secret", UNSEEN[1].text),
)
ARTICLES = [ELSEWHERE, *(replace(bare_evidence(story), window=STRANGERS) for story in (BLATANT, *UNSEEN[:3]))]


@pytest.fixture(scope="module")
def evidence_for(fitted):
    return lambda story, posts=10: fitted.history.inform([bare_evidence(story, posts)])[0]


def terms(model, *batch):
    return model.terms(batch, [-0.2] * len(batch))


def judge(model, *batch):
    return Detector(beat.StandInText(), model).judge(batch)


@pytest.mark.parametrize(("posts", "least"), [(0, 0.8), (1, 0.85), (3, 0.9), (10, 0.95), (100, 0.95)])
def test_one_model_serves_any_number_of_posts(fitted, evidence_for, posts, least):
    results = judge(fitted.model, *(evidence_for(story, posts) for story in UNSEEN))
    right = [(r.probability >= 0.5) == (s.label == "fake") for r, s in zip(results, UNSEEN, strict=True)]
    assert np.mean(right) >= least


def test_every_signal_takes_part(fitted, evidence_for):
    (result,) = judge(fitted.model, evidence_for(BLATANT))
    assert result.verdict == "likely_false"
    moved = {signal.name for signal in result.signals if signal.contribution}
    assert moved >= {"content", "local_content", "sharers", "social"}


def test_terms_are_zero_without_their_evidence(fitted):
    (found,) = terms(fitted.model, Evidence(BLATANT.title, BLATANT.text))
    assert [name for name, term in found.items() if term] == ["local_content"]


counts = st.integers(0, 3) | st.integers(0, 500)
records = st.lists(st.tuples(counts, counts), min_size=1, max_size=10)  # false and real stories


def with_records(article, false_and_real, site=(0, 0)):
    accounts = [post.account for post in STRANGERS]
    early = orjson.dumps({"fake": 2, "real": 3, "fake a.example": 1, "real a.example": 1})
    return replace(
        article,
        tallies={a: Tally(real, fake) for a, (fake, real) in zip(accounts, false_and_real, strict=False)},
        learned=dict.fromkeys(accounts[::2], early),
        source=Source(site="a.example", fake_stories=site[0], real_stories=site[1]),
    )


def with_any_weights(model, seed):
    """Training may give a record's feature any weight that is not negative, and the others any at all."""
    dice = np.random.default_rng(seed)
    drawn = {name: dice.normal() * (dice.random() < 0.3) for name in model.weights}
    is_record = {name for name in drawn if name.startswith(("sharers/", "source/", "social/posted/site"))}
    drawn["social/posted/article"] = max(drawn["social/posted/article"], -1)
    assert all(model.weights[name] >= 0 for name in is_record)
    other = replace(model, weights={n: abs(w) / 4 if n in is_record else w for n, w in drawn.items()})
    return other if seed else model


@given(st.sampled_from(ARTICLES), records, st.tuples(counts, counts), st.integers(0, 20))
def test_a_better_record_never_raises_the_probability(fitted, article, sharers, site, seed):
    def improved(fake, real):
        return [(max(fake - 1, 0), real), (fake, real + 1), (0, real), (fake, real + 100)]

    variants = [with_records(article, sharers, better) for better in improved(*site)]
    for at, record in enumerate(sharers):
        others = sharers[:at], sharers[at + 1 :]
        variants += [with_records(article, [*others[0], b, *others[1]], site) for b in improved(*record)]
    found = terms(with_any_weights(fitted.model, seed), with_records(article, sharers, site), *variants)
    before, *after = (sum(each.values()) for each in found)
    assert max(after) <= before + 1e-5


@given(st.sampled_from(ARTICLES), st.lists(counts, min_size=1, max_size=10), counts, st.integers(0, 20))
def test_sharers_of_real_stories_alone_never_raise_concern(fitted, article, reals, site, seed):
    spotless = with_records(article, [(0, real) for real in reals], (0, site))
    known, unknown = judge(with_any_weights(fitted.model, seed), spotless, replace(spotless, tallies={}))
    assert known.probability <= unknown.probability
    assert all(s.contribution <= 0 for s in known.signals if s.name in ("sharers", "source"))


def test_an_article_with_no_tie_gets_the_shipped_result_even_among_strangers(fitted):
    assert judge(fitted.model, ELSEWHERE) == judge(None, ELSEWHERE)


@given(st.sampled_from(ARTICLES), st.integers(0, 20))
def test_strangers_never_raise_the_probability(fitted, article, seed):
    shared, alone = judge(with_any_weights(fitted.model, seed), article, replace(article, window=[]))
    assert shared.probability <= alone.probability


@pytest.mark.parametrize("sharers", [1, 10])
def test_thin_records_do_not_flag_an_article_from_elsewhere(fitted, sharers):
    (result,) = judge(fitted.model, with_records(ELSEWHERE, [(1, 0)] * sharers))
    assert result.verdict != "likely_false"


def test_only_a_title_of_the_articles_own_counts_as_wording(fitted):
    title = BLATANT.title
    pages = Evidence(title, "", TOO_SHORT), Evidence(title, "", BOT_WALL), Evidence("", "", NO_TEXT)
    assert [found["local_content"] != 0 for found in terms(fitted.model, *pages)] == [True, False, False]


def test_undoing_an_accounts_labels_undoes_what_was_learned_of_it(fitted, evidence_for):
    undone = replace(evidence_for(UNSEEN[1]), tallies={})
    assert undone.learned
    assert terms(fitted.model, undone) == terms(fitted.model, replace(undone, learned={}))


def test_a_result_does_not_depend_on_its_batch(fitted, evidence_for):
    batch = [evidence_for(story, posts) for story, posts in zip(UNSEEN, [10, 0, 1, 3, 10], strict=False)]
    for together, evidence in zip(terms(fitted.model, *batch), batch, strict=True):
        alone = dict.fromkeys(together, 0) | terms(fitted.model, evidence)[0]
        assert together == pytest.approx(alone, abs=1e-4)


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
    (found,) = terms(
        fitted.model, Evidence("\ud800", "", NO_TEXT, window=window, tallies={"x:fake1": Tally(0, 9)})
    )
    assert np.isfinite([*found.values()]).all()


def test_a_saved_model_scores_alike_and_loads_no_training_library(fitted, evidence_for, tmp_path):
    files, evidence = fitted.model.to_files(), evidence_for(UNSEEN[0])
    assert terms(RetrainedModel.from_files(files), evidence) == terms(fitted.model, evidence)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    script = """
import pathlib, sys
from ml.accounts.engagements import Engagement
from ml.verdict.evidence import Evidence
from ml.retrained.model import RetrainedModel
model = RetrainedModel.from_files({p.name: p.read_bytes() for p in pathlib.Path(sys.argv[1]).iterdir()})
model.terms([Evidence("A title", window=[Engagement("x:1")])], [0])
assert not {"torch", "sklearn", "scipy"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


def test_the_served_network_has_a_gru_and_attention(fitted):
    import onnx

    assert {"GRU", "Softmax"} <= {
        node.op_type for node in onnx.load_from_string(fitted.model.network).graph.node
    }


def test_the_model_files_name_no_account(fitted):
    content, accounts = b"".join(fitted.model.to_files().values()), fitted.history.learned()
    assert len(accounts) == 80 and not any(account.encode() in content for account in accounts)
