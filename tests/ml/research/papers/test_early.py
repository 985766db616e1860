from dataclasses import replace

import numpy as np
import pytest
import torch

from ml.accounts.engagements import Engagement, Profile
from ml.research.evaluation.recipe import Context, is_fake
from ml.research.evaluation.recipes import find_recipes
from ml.research.evaluation.views import View
from ml.research.papers.early.accounts import Accounts, fit_memberships
from ml.research.papers.early.inputs import article_rows
from ml.research.papers.early.layers import GlobalAttention, HorizontalBlocks, LocalGru
from ml.research.papers.early.pretrained import SentenceVectors, load_pretrained
from ml.research.papers.early.words import read_glove
from ml.support.errors import InputError
from tests.ml.research.evaluation.made_up import made_up_stories


@pytest.fixture
def fit(tiny_encoder, tmp_path):
    def fit(name, train, **options):
        [recipe] = find_recipes([f"paper1-{name}"])
        small = {"encoder": tiny_encoder, "embeddings": tiny_encoder, "sentences": 4, "text_words": 46}
        context = Context(tmp_path, options={**recipe.options, **small, "epochs": 1, **options})
        return recipe.fit(train, context), context.notes

    return fit


@pytest.mark.parametrize(
    ("name", "signal"),
    [
        ("text-cnn", "text"),
        ("sentence-cnn", "text"),
        ("text-roberta", "text"),
        ("sentence-bert", "text"),
        ("posts", "posts"),
        ("roberta-global", "posts"),
        ("profiles", "profiles"),
    ],
)
def test_each_input_is_learned_from(fit, name, signal):
    stories = made_up_stories(160, [signal])
    predict, _ = fit(name, stories[:120], epochs=5)
    assert ((predict(stories[120:], View()) >= 0.5) == is_fake(stories[120:])).mean() >= 0.85


@pytest.mark.parametrize("name", ["cnn-kmeans", "cnn-fuzzy", "cnn-mahalanobis", "roberta-complete"])
def test_missing_inputs_are_masked(fit, name):
    stories = made_up_stories(12)
    bare = [replace(s, title="", text="", engagements=[Engagement("x:new")]) for s in stories]
    for train in (stories, bare):
        predict, _ = fit(name, train)
        assert np.isfinite([predict(bare + stories, View(posts)) for posts in (0, 10)]).all()


def test_a_fit_is_seeded_and_reads_only_its_own_story_s_window(fit):
    stories = made_up_stories(16)
    (predict, notes), (again, _) = (fit("cnn-fuzzy", stories[4:]) for _ in range(2))
    expected = predict(stories[:4], View(3))
    cut = replace(stories[0], label="real", engagements=stories[0].engagements[:3])
    assert again([cut], View(10)) == pytest.approx(expected[:1], abs=1e-5)
    assert predict(stories[:1], View(4)) != pytest.approx(expected[:1], abs=1e-5)
    assert "No GloVe file" in notes[0]


def test_blocks_take_the_paper_s_lengths_to_one_vector():
    for blocks, words in ((4, 46), (3, 22)):
        assert HorizontalBlocks(5, blocks).layers(torch.ones(2, 5, words)).shape == (2, 32, 1)


@pytest.mark.parametrize("kind", [GlobalAttention, LocalGru])
def test_padding_does_not_change_a_summary(kind):
    layer, posts = kind(8), torch.randn(1, 5, 8)
    present = torch.tensor([True, True, False, False, False]).view(1, 5, 1)
    assert torch.allclose(layer(posts, present), layer(posts[:, :2], present[:, :2]), atol=1e-5)
    assert not layer(posts, present & False).any()


def test_an_article_is_its_headline_then_its_sentences():
    rows = article_rows("Big news", "It rained.\n\nSee https://t.co/x now. The end.", 3)
    assert rows == ["Big news", "It rained.", "See now."]


@pytest.mark.parametrize("method", ["kmeans", "fuzzy", "mahalanobis"])
def test_an_account_weighs_its_cluster_s_share(method):
    small, famous = Profile(10, 10, 10, False, False), Profile(10**7, 10, 10**5, True, True)
    accounts = Accounts([small] * 9 + [famous], method, clusters=2, seed=0)
    assert accounts.describe([small, famous])[:, -1] == pytest.approx([0.9, 0.1], abs=0.01)


def test_mahalanobis_clusters_ignore_a_stretch_of_the_axes():
    points = np.random.default_rng(0).normal(size=(200, 2)) + np.repeat([[0, 0], [0, 8]], 100, axis=0)
    stretched = points @ [[50, 1], [0, 1]]

    def gap(method):
        before, after = (fit_memberships(p, method, 2, 0)(p) for p in (points, stretched))
        return np.abs(before - after).max()

    assert gap("mahalanobis") < 0.01 < gap("fuzzy")


def test_a_sentence_is_encoded_once(tiny_encoder, tmp_path, monkeypatch):
    texts = ["secret river", "winter market school garden"]
    first = SentenceVectors(tiny_encoder, 46, tmp_path)(texts)
    alone = SentenceVectors(tiny_encoder, 46, tmp_path / "other")(texts[:1])
    assert torch.allclose(first[:1], alone, atol=1e-5)
    monkeypatch.delattr(SentenceVectors, "_encode")
    assert torch.equal(SentenceVectors(tiny_encoder, 46, tmp_path)(texts[::-1]), first.flip(0))


def test_a_folder_without_an_encoder_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        load_pretrained(str(tmp_path))


def test_glove_vectors_are_used_when_named(fit, tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("secret 1 0\n. . . 0 2\nriver -1 0.5\n")
    assert read_glove(path).ids(["The River's SECRET"], 3).tolist() == [[3, 1, 0]]
    _, notes = fit("sentence-cnn", made_up_stories(12), glove=str(path))
    assert notes == ["Word vectors: glove.txt, 2 dimensions."]


@pytest.mark.parametrize(("content", "line"), [(b"", 1), (b"a 1 2\nb 1", 2), (b"PK\x03\x04\xff", 1)])
def test_a_bad_glove_file_names_its_line(tmp_path, content, line):
    (tmp_path / "glove.txt").write_bytes(content)
    with pytest.raises(InputError, match=f"line {line} "):
        read_glove(tmp_path / "glove.txt")
