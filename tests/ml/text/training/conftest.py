"""Invented corpora and a tiny encoder, so that the whole rebuild runs in seconds."""

import json
import random

import pytest

COMMON = "the a of city water plan week people school road money day house team report and to in".split()  # noqa: SIM905
TELLING = {
    "real": ["said", "officials", "tuesday"],
    "fake": ["elites", "hoax", "truth"],
    "satire": ["area", "dude", "totally"],
}


def invented_text(chance, label):
    words = COMMON * 2 + [word for own in TELLING.values() for word in own] + TELLING[label]
    return " ".join(" ".join(chance.choices(words, k=12)).capitalize() + "." for _ in range(12))


def write_corpus(folder, rows):
    folder.mkdir(parents=True)
    (folder / "articles.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    data, chance = tmp_path_factory.mktemp("corpora"), random.Random(0)
    layout = {
        "web/recovery": ["real", "fake"],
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
    return data


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    import torch
    from tokenizers import ByteLevelBPETokenizer, Tokenizer
    from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

    folder, pieces = tmp_path_factory.mktemp("base"), ByteLevelBPETokenizer()
    texts = [invented_text(random.Random(0), label) for label in TELLING]
    pieces.train_from_iterator(texts, 400, show_progress=False, special_tokens=["<s>", "<pad>", "</s>"])
    PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(pieces.to_str())).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2}
    RobertaModel(RobertaConfig(vocab_size=400, **shape)).save_pretrained(folder)
    return str(folder)
