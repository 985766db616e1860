"""Invented corpora, so that the whole rebuild runs in seconds."""

import json
import random
from itertools import chain

import pytest

from ml.text.rhetoric import TECHNIQUES
from tests.ml.tiny_bert import write_tiny_bert

COMMON = "the a of city water plan week people school road money day house team report and to in".split()  # noqa: SIM905
TELLING = {
    "real": ["said", "officials", "tuesday"],
    "fake": ["elites", "hoax", "truth"],
    "satire": ["area", "dude", "totally"],
}


def invented_text(chance, label):
    words = COMMON * 2 + [word for own in TELLING.values() for word in own] + TELLING[label]
    return " ".join(" ".join(chance.choices(words, k=12)).capitalize() + "." for _ in range(12))


def labelled_sentence(chance, labels):
    """A telling word gives the first label; the others are given at random."""
    word, rest = chance.choice(["Hoax", "Plan"]), " ".join(chance.choices(COMMON, k=9))
    label = labels[0] if word == "Hoax" else chance.choice([*labels[1:], *[None] * 9])
    return {"text": f"{word} {rest}.", "labels": [label] if label else [], "spans": [[0, 4, label or ""]]}


def write_corpus(folder, rows):
    folder.mkdir(parents=True)
    (folder / "articles.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    data, chance = tmp_path_factory.mktemp("corpora"), random.Random(0)
    layout = {
        "web/recovery": ["real", "fake"],
        "web/columns": ["real"],
        "web/golbeck": ["satire"],
        "web/satire_2021": ["satire"],
        "web-eval-only/eudisinfo": ["real", "fake"],
    }
    for place, (name, labels) in enumerate(layout.items()):
        rows = [
            {"id": f"{label}{n}", "site": f"{label}{place}-{n % 8}.org", "label": label}
            | {"text": invented_text(chance, label)}
            for label in labels
            for n in range(80 if place == 0 else 16)
        ]
        write_corpus(data / name, rows)
    (data / "sentences").mkdir()
    for name, labels, held in (("ptc_2020", TECHNIQUES, "dev"), ("claimbuster", ["check_worthy"], "test")):
        rows = [
            labelled_sentence(chance, labels)
            | {"article_id": str(n // 10), "split": "train" if n > 40 else held}
            for n in range(400)
        ]
        (data / "sentences" / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
    return data


@pytest.fixture(scope="session")
def tiny_teacher(tmp_path_factory):
    """A folder with an untrained BERT. It knows no language, so it is taught longer and faster."""
    words = chain(COMMON, *TELLING.values())
    folder = write_tiny_bert(tmp_path_factory.mktemp("teacher"), words, width=32, layers=2)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"_PASSES": 6, "_ENCODER_RATE": 3e-3, "_HEAD_RATE": 3e-2}.items():
            patch.setattr(f"ml.research.text_model.teacher.{name}", value)
        yield folder
