import random

import numpy as np
import pytest

from ml.corpora.story import Story
from ml.research.text_model.examples import Examples
from ml.research.text_model.mix import read_mix
from ml.support.errors import InputError
from tests.ml.research.text_model.conftest import invented_text, write_corpus


def test_benchmark_stories_and_siteless_copies_are_left_out(tmp_path):
    copied, own, other = (invented_text(random.Random(seed), "fake") * 2 for seed in range(3))
    title = "Mayor sells the town hall twice"
    write_corpus(tmp_path / "politifact", [{"id": "1", "text": copied, "title": title}])
    write_corpus(tmp_path / "web-eval-only" / "eudisinfo", [{"id": "held", "text": other, "label": "fake"}])
    rows = [
        {"id": "same text", "text": "By Someone. " + copied},
        {"id": "same title", "title": title.upper(), "text": other},
        {"id": "no site", "text": own},
        {"id": "kept", "text": own, "site": "a.org"},
    ]
    write_corpus(tmp_path / "web" / "hoaxes", [row | {"label": "fake"} for row in rows])
    assert [story.id for story in read_mix(tmp_path)] == ["kept"]


def test_a_folder_without_corpora_is_named(tmp_path):
    with pytest.raises(InputError, match="holds no corpus folders"):
        read_mix(tmp_path)


def test_a_publisher_stays_in_one_fold_across_corpora_and_domains():
    sites = ["bbc.com", "bbc.co.uk", *(f"site{n}.org" for n in range(10))]
    examples = Examples([Story("1", "1", label="real", site=s, corpus=c) for s in sites for c in "ab"])
    for seed in range(5):
        folds = examples.folds(3, seed)
        assert len(set(folds[:4])) == 1
        assert list(folds[::2]) == list(folds[1::2])
        assert set(folds) == {0, 1, 2}


def test_a_large_site_counts_by_the_root_of_its_size():
    sources = [("real", "large")] * 400 + [("real", "small")] * 100 + [("fake", "rare")]
    examples = Examples([Story("1", "1", label=label, site=site) for label, site in sources])
    weights = examples.weights(np.arange(len(sources)), examples.fake, {})
    assert [weights[:400].sum(), weights[400:500].sum(), weights[500]] == pytest.approx([1 / 3, 1 / 6, 1 / 2])
