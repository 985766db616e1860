import gzip
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.corpora.folder import Corpus
from ml.support.errors import InputError
from tests.examples import post, write_corpus


def test_engagements_and_profiles_join_their_story(tmp_path):
    article = {"id": 7, "url": "https://www.a.test/x", "label": "unverified", "other": 1}
    write_corpus(tmp_path, [article], [post(1, 0, article_id=7)], [{"id": 1, "followers": 3}])
    [story] = Corpus(tmp_path).stories()
    assert (story.id, story.story, story.site, story.label) == ("7", "a.test/x", "a.test", None)
    assert [(e.account, e.profile.followers) for e in story.engagements] == [("x:1", 3)]


def test_faults_name_their_place(tmp_path):
    with pytest.raises(InputError, match="not a corpus folder"):
        Corpus(tmp_path)
    (tmp_path / "articles.jsonl.gz").write_bytes(gzip.compress(b'{"id": 1}\n' * 500)[:-20])
    with pytest.raises(InputError, match="cannot be read"):
        Corpus(tmp_path).stories()
    write_corpus(tmp_path, [{"id": 1}, {"id": 2, "label": "maybe"}])
    with pytest.raises(InputError, match=r"articles\.jsonl, line 2: label"):
        Corpus(tmp_path).stories()


@given(
    st.lists(st.text().filter(lambda t: "\0" not in t), max_size=4),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.booleans(),
)
def test_text_survives_however_the_file_was_saved(texts, newline, mark):
    lines = [json.dumps({"id": n, "text": text}, ensure_ascii=False) for n, text in enumerate(texts)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "articles.jsonl").write_bytes(
            newline.join(lines).encode("utf-8-sig" if mark else "utf-8")
        )
        assert [story.text for story in Corpus(Path(folder)).stories()] == texts


@pytest.mark.parametrize("filler", [b" ", b"\n", b'{"id": 1}\n'])
def test_a_small_file_that_unpacks_to_gigabytes_is_refused_early(tmp_path, filler):
    (tmp_path / "articles.jsonl.gz").write_bytes(gzip.compress(filler * (5_000_000 // len(filler))) * 800)
    with pytest.raises(InputError, match="unpacks to over"):
        Corpus(tmp_path).stories()


def test_a_line_has_a_limit(tmp_path):
    (tmp_path / "articles.jsonl").write_bytes(b'{"id": 1}\n' + b"[" * 33_000_000)
    with pytest.raises(InputError, match="line 2 is longer than 32 MB"):
        Corpus(tmp_path).stories()
