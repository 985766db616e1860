import shutil
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

from ml.claims.models import runtime, sources
from ml.claims.models.runtime import Models
from ml.claims.stances import read_stances
from ml.support import idle

SOLD = "The mayor sold the harbour bridge to a casino."


def test_the_encoder_puts_a_translation_close_and_another_subject_far(built_models):
    sold, french, other = built_models.encode(
        [SOLD, "Le maire a vendu le pont du port à un casino.", "Bees can count to four."]
    )
    assert sold @ french > 0.85 and sold @ other < 0.3


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Our mayor has flogged the harbour bridge to a casino!", "asserts"),
        ("The mayor allegedly sold the harbour bridge to a casino, a blogger says.", "relays"),
        ("¿Es verdad que el alcalde vendió el puente del puerto a un casino?", "asks"),
        ("Die Hafenbrücke wurde nie an ein Casino verkauft.", "denies"),
        ("The mayor is in talks about the future of the harbour bridge with a casino.", "partial"),
        ("The mayor opened a new school near the harbour.", "unrelated"),
    ],
)
def test_the_stance_model_says_what_a_text_does_with_a_claim(built_models, text, label):
    [reading] = read_stances(built_models, [(text, SOLD)])
    assert getattr(reading, label) == max(reading)


def test_a_result_does_not_depend_on_the_rest_of_its_batch(built_models):
    pairs = [(SOLD, "A bridge was sold."), (SOLD, "A house was sold."), (SOLD * 40, "\ud800"), ("", "")]
    assert np.allclose(
        built_models.stance_logits(pairs)[0], built_models.stance_logits(pairs[:1])[0], atol=1e-4
    )


def test_a_processor_whose_products_overflow_gets_the_same_results(built_models, monkeypatch):
    pairs = [(SOLD, "A bridge was sold.")]
    expected = built_models.stance_logits(pairs)
    monkeypatch.setattr(runtime, "_products_overflow", lambda folder: True)
    assert np.allclose(Models(built_models.folder.parent).stance_logits(pairs), expected, atol=1e-3)


@pytest.mark.posix
def test_memory_is_given_back_when_idle(built_models, monkeypatch):
    monkeypatch.setattr(idle, "IDLE_SECONDS", 1)

    def megabytes():
        return psutil.Process().memory_info().rss / 1e6

    built_models.stance_logits([(SOLD, SOLD)])  # the libraries themselves stay loaded
    models = Models(built_models.folder.parent)
    models.stance_logits([(SOLD, SOLD)])
    in_use, deadline = megabytes(), time.monotonic() + 20
    while megabytes() > in_use - 100 and time.monotonic() < deadline:
        time.sleep(0.2)
    assert megabytes() < in_use - 100


def test_the_models_are_built_from_a_folder_and_run_without_torch(built_models, tmp_path):
    from huggingface_hub import hf_hub_download

    for number, file in enumerate(sources.FILES):
        copy = tmp_path / "copies" / str(number) / file.name
        copy.parent.mkdir(parents=True)
        shutil.copyfile(hf_hub_download(file.repository, file.name, revision=file.revision), copy)
    script = f"""
import sys
from pathlib import Path
sys.modules["torch"] = sys.modules["transformers"] = None
from ml.claims.models.building import install
from ml.claims.models.runtime import Models
models = Models(Path(sys.argv[1], "cache"))
install(models, lambda done, text: None, Path(sys.argv[1], "copies"))
print(models.encode(["a"]).shape, models.stance_logits([({SOLD!r}, "A bridge was sold.")]).argmax())
"""
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True
    )
    shutil.rmtree(tmp_path)
    assert done.stdout == "(1, 384) 0\n"
