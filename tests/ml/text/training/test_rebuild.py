import json
import shutil

import pytest
from safetensors.numpy import load_file

from ml.errors import InputError
from ml.text.encoder import Encoder
from ml.text.model import TextModel
from ml.text.training.encoders import FoldEncoders
from ml.text.training.examples import Example
from ml.text.training.measuring import outside_figures, outside_stories
from ml.text.training.mix import read_mix
from ml.text.training.rebuild import rebuild

STEPS = 25


@pytest.fixture(scope="module")
def built(corpora, tiny_base, tmp_path_factory):
    """A rebuild that was interrupted at its first checkpoint and run again."""
    folder, messages = tmp_path_factory.mktemp("built"), []

    def interrupt(message):
        if "step" in message:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rebuild(corpora, folder / "model", folder / "cache", interrupt, tiny_base, STEPS)
    assert not (folder / "model").exists()
    scores = rebuild(corpora, folder / "model", folder / "cache", messages.append, tiny_base, STEPS)
    return folder / "model", scores, messages


@pytest.fixture(scope="module")
def examples(corpora):
    return [Example.of(story) for story in read_mix(corpora)]


def test_the_rebuilt_model_ranks_new_articles_and_has_a_card(built, corpora):
    model = TextModel.load(built[0])
    assert outside_figures(model, outside_stories(corpora)["eudisinfo"])["AUC"] > 0.8
    card = (built[0] / "README.md").read_text("utf-8")
    assert model.name in card
    assert "| recovery | 80 | 80 | 0 | Zhou et al. 2020; CC BY-NC-SA |" in card


def test_thresholds_hold_on_the_out_of_fold_scores(built):
    model = TextModel.load(built[0])
    real = [
        row["log_odds"]
        for row in map(json.loads, built[1].read_bytes().splitlines())
        if row["label"] == "real"
    ]
    assert sum(score > model.flag_threshold for score in real) <= 2
    assert 0.8 < sum(score < model.clear_threshold for score in real) / len(real) < 0.95


def test_a_resumed_run_repeats_no_step_and_equals_an_unbroken_one(built, examples, tiny_base, tmp_path):
    assert next(message for message in built[2] if "step" in message) == "Encoder 1 of 3: step 25 of 25"
    FoldEncoders(examples, tmp_path, print, tiny_base, STEPS).without(0)
    unbroken, resumed = (load_file(work / "encoder-0.safetensors") for work in (tmp_path, built[1].parent))
    assert unbroken["head.weight"].any()
    assert resumed["head.weight"] == pytest.approx(unbroken["head.weight"], abs=1e-5)


def test_the_served_encoder_matches_the_trained_one(built, examples, tiny_base):
    trained = FoldEncoders(examples, built[1].parent, print, tiny_base, STEPS)
    served = Encoder(built[0] / "encoder.onnx", built[0] / "tokenizer.json")
    exact = [trained.exact_score(example.lines) for example in examples[::10]]
    assert max(exact) - min(exact) > 0.1
    assert [served.read(example.lines).false for example in examples[::10]] == pytest.approx(exact, abs=0.01)


def test_corpora_without_satire_are_refused_before_any_training(corpora, tmp_path):
    shutil.copytree(corpora / "web" / "recovery", tmp_path / "web" / "recovery")
    with pytest.raises(InputError, match="needs satire from at least 5 publishers"):
        rebuild(tmp_path, tmp_path / "model", tmp_path / "cache", print)
