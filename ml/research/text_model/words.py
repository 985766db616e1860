"""The lexicon, and pretrained vectors through which a word shares what it teaches with the words like it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open
from scipy import sparse
from sklearn.preprocessing import normalize
from tokenizers import Tokenizer

from ml.research.text_model.examples import Examples
from ml.text.ngrams import UNKNOWN, Floats, Lexicon, Places

Vectors = NDArray[np.float32]
WordVectors = Callable[[Sequence[str]], Vectors]

BASE_MODEL = "distilbert/distilroberta-base"
_FEWEST_ARTICLES, _COMMON_WORDS = 3, 300
_ENDING = re.compile(r"(?:ing|ed|ly|ions?|ness|ment|al|ive|ous|ist|ism|er|est|ity|able|ic|s)$")
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z]+")
_NOT_NAMES = ("i", "smith")  # the second stands for every masked leader
_DIMENSIONS, _WHITENING, _LENGTH = 300, 0.35, 0.5


def build_lexicon(examples: Examples) -> Lexicon:
    """A word's usual spelling makes it a name, not how one text writes it."""
    sample = np.flatnonzero(examples.sampled).tolist()
    articles = Counter(word for at in sample for word in dict.fromkeys(examples.texts[at].split()))
    written = Counter(
        word for at in sample for word in _INSIDE_SENTENCE.findall(examples.stories[at].text[:3000])
    )
    words = [word for word, count in articles.most_common() if count >= _FEWEST_ARTICLES]
    names = {w for w in words if written[w.title()] + written[w.upper()] > written[w] and w not in _NOT_NAMES}
    common = set([word for word in words if word not in names][:_COMMON_WORDS])
    forms = ["Name"] + [
        w if w in common else "Name" if w in names else f"~{_ENDING.findall(w)}" for w in words
    ]
    return Lexicon(words, np.unique(forms, return_inverse=True)[1].astype(np.int16))


def usual_spellings(lexicon: Lexicon) -> list[str]:
    is_name = lexicon.forms[1:] == lexicon.forms[UNKNOWN]
    return [word.title() if name else word for word, name in zip(lexicon.words, is_name, strict=True)]


def pretrained_vectors(words: Sequence[str]) -> Vectors:
    """Each word as the mean of its tokens' embeddings in the base model, which this downloads."""
    with safe_open(hf_hub_download(BASE_MODEL, "model.safetensors"), "numpy") as weights:
        table = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE_MODEL, "tokenizer.json"))
    spellings = tokenizer.encode_batch([" " + word for word in words], add_special_tokens=False)
    vectors = np.array([table[spelling.ids].mean(0) for spelling in spellings])
    return np.asarray(normalize(vectors - vectors.mean(0)))


def no_vectors(words: Sequence[str]) -> Vectors:
    return np.zeros((len(words), 1), np.float32)


class Meanings:
    """A text's meaning is linear in its word counts, so weights on it fold back into the words' own."""

    def __init__(self, columns: Places, vectors: Vectors, sample: sparse.csr_matrix) -> None:
        meanings = sample[:, columns] @ vectors
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(meanings.T)))
        # Evening out the axes keeps the few that hold a text's topic from drowning the rest.
        evened = (axes / (variances + 0.1 * variances.mean() + 1e-12) ** _WHITENING)[:, -_DIMENSIONS:]
        meanings = meanings @ evened
        scale = _LENGTH / (np.linalg.norm(meanings - meanings.mean(0), axis=1).mean() or 1)
        self._columns = columns
        self._projection = (scale * vectors @ evened).astype(np.float32)
        self._centre = (scale * meanings.mean(0)).astype(np.float32)

    def of(self, rows: sparse.csr_matrix) -> Vectors:
        return np.asarray(rows[:, self._columns] @ self._projection - self._centre)

    def fold_into(self, weights: Floats, bias: float, learned: Floats) -> tuple[Floats, float]:
        folded = weights.copy()
        folded[self._columns] += self._projection @ learned
        return folded, bias - float(self._centre @ learned)
