import json
import random
import shutil

import numpy as np
import pytest

from ml.research.text_model.measuring import outside_figures, outside_stories
from ml.research.text_model.rebuild import rebuild
from ml.support.errors import InputError
from ml.text.model import TextModel
from tests.ml.research.text_model.conftest import invented_text


def random_vectors(words):
    return np.random.default_rng(0).normal(size=(len(words), 16)).astype(np.float32)


@pytest.fixture(scope="module")
def built(corpora, tiny_teacher, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    scores = rebuild(corpora, folder / "model", folder / "cache", print, random_vectors, tiny_teacher)
    return folder / "model", scores


def test_the_rebuilt_model_ranks_new_articles_and_has_a_card(built, corpora):
    model = TextModel.load(built[0])
    assert outside_figures(model, outside_stories(corpora)["eudisinfo"])["AUC"] > 0.8
    card = (built[0] / "README.md").read_text("utf-8")
    assert model.name in card
    assert "| recovery | 80 | 80 | 0 | Zhou et al. 2020; CC BY-NC-SA |" in card


def test_it_learns_techniques_and_claims_from_the_sentences(built):
    telling, plain = (
        "Hoax of the city water plan and the school.",
        "Plan of the city water road and the school.",
    )
    text = f"{invented_text(random.Random(1), 'fake')} Truth elites hoax truth elites hoax."
    suspect, short = TextModel.load(built[0]).score([("", text), ("", f"{plain} {telling}")])
    assert suspect.sentences[0].technique == "loaded_language"
    assert "hoax" in suspect.sentences[0].text.lower()
    assert short.claims == [telling]


def test_thresholds_hold_on_the_out_of_fold_scores(built):
    model = TextModel.load(built[0])
    real = [row for row in map(json.loads, built[1].read_bytes().splitlines()) if row["label"] == "real"]
    assert sum(row["log_odds"] > model.flag_threshold or row["satire"] for row in real) <= 2
    assert 0.8 < sum(row["log_odds"] < model.clear_threshold for row in real) / len(real) < 0.95


def test_without_labelled_sentences_it_says_so_and_names_nothing(built, corpora, tmp_path):
    shutil.copytree(corpora / "web", tmp_path / "web")
    messages = []
    rebuild(tmp_path, tmp_path / "model", tmp_path / "cache", messages.append, random_vectors)
    model = TextModel.load(tmp_path / "model")
    [score] = model.score([("", invented_text(random.Random(1), "fake"))])
    assert any("no technique or claim" in message for message in messages)
    assert (score.techniques, score.claims) == ({}, [])
    assert model.name != TextModel.load(built[0]).name


def test_a_refit_keeps_the_sentence_network_and_gets_a_new_name(built, corpora, tmp_path):
    shutil.copytree(corpora / "web", tmp_path / "web", ignore=shutil.ignore_patterns("columns"))
    kept = TextModel.load(built[0])
    rebuild(tmp_path, tmp_path / "model", tmp_path / "cache", print, random_vectors, kept=kept)
    model, article = TextModel.load(tmp_path / "model"), ("", "Hoax of the city water plan and the school.")
    assert model.name != kept.name
    assert model.score([article])[0].claims == kept.score([article])[0].claims == [article[1]]


def test_corpora_without_satire_are_refused_before_any_training(corpora, tmp_path):
    shutil.copytree(corpora / "web" / "recovery", tmp_path / "web" / "recovery")
    with pytest.raises(InputError, match="needs satire from at least 5 publishers"):
        rebuild(tmp_path, tmp_path / "model", tmp_path / "cache", print, random_vectors)


def test_without_torch_the_build_stops_before_any_training(corpora, tmp_path, monkeypatch):
    monkeypatch.setattr("ml.support.errors.has_extra", lambda extra: False)
    messages = []
    with pytest.raises(InputError, match='needs the "train" extra'):
        rebuild(corpora, tmp_path / "model", tmp_path / "cache", messages.append, random_vectors)
    assert messages == ["Reading the corpora"]


def test_a_damaged_sentence_file_is_named(tmp_path):
    (tmp_path / "sentences").mkdir()
    (tmp_path / "sentences" / "ptc_2020.jsonl.gz").write_text("not gzip")
    with pytest.raises(InputError, match=r"ptc_2020\.jsonl\.gz cannot be read"):
        rebuild(tmp_path, tmp_path / "model", tmp_path / "cache", print, random_vectors)
