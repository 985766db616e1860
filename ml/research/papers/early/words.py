"""Frozen word vectors: a GloVe file, or else a transformer's input embeddings."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ml.research.papers.early.pretrained import load_pretrained
from ml.support.errors import InputError

STATIC_DIMENSIONS = 100
_TOKEN = re.compile(r"\w+|[^\w\s]")


class WordVectors:
    """Row 0 of the table is padding."""

    def __init__(self, vectors: Tensor, split: Callable[[str], list[int]], note: str) -> None:
        self.table = torch.cat([torch.zeros(1, vectors.shape[1]), vectors / vectors.std()])
        self.split = lru_cache(maxsize=200_000)(split)
        self.note = note

    def ids(self, texts: Sequence[str], words: int) -> Tensor:
        rows = np.full((len(texts), words), -1, dtype=np.int32)
        for row, text in zip(rows, texts, strict=True):
            found = self.split(text)[:words]
            row[: len(found)] = found
        return torch.from_numpy(rows + 1)


def read_glove(path: Path) -> WordVectors:
    index: dict[str, int] = {}
    vectors: list[np.typing.NDArray[np.float32]] = []
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for line in filter(None, map(str.rstrip, lines)):
                # Some words in the largest GloVe file hold spaces, so numbers are counted from the right.
                word, *numbers = line.rsplit(" ", len(vectors[0]) if vectors else -1)
                if not numbers or (vectors and len(numbers) != len(vectors[0])):
                    raise ValueError
                vectors.append(np.array(numbers, dtype=np.float32))
                index.setdefault(word, len(vectors) - 1)
        table = torch.from_numpy(np.stack(vectors))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise InputError(
            f"{path} is not an unzipped GloVe file: line {len(vectors) + 1} should be a word and its numbers."
        ) from None

    def split(text: str) -> list[int]:
        return [index[word] for word in _TOKEN.findall(text.lower()) if word in index]

    return WordVectors(table, split, f"Word vectors: {path.name}, {table.shape[1]} dimensions.")


def static_embeddings(name: str) -> WordVectors:
    tokenizer, model = load_pretrained(name)
    vectors = model.get_input_embeddings().weight.detach()
    vectors = vectors - vectors.mean(0)
    _, axes = torch.linalg.eigh(vectors.T @ vectors)
    reduced = vectors @ axes[:, -STATIC_DIMENSIONS:]
    note = (
        f"No GloVe file was named, so the words are the word pieces of {name}, "
        f"with its static embeddings reduced to {reduced.shape[1]} principal components."
    )
    return WordVectors(reduced, lambda text: tokenizer.encode(text, add_special_tokens=False), note)


@cache
def word_vectors(glove: str, fallback: str) -> WordVectors:
    return read_glove(Path(glove)) if glove else static_embeddings(fallback)
