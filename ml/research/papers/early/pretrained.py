"""Frozen transformers, from the Hugging Face hub or a folder. Each text's vector is computed only once."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save
from torch import Tensor

from ml.research.evaluation.fingerprints import digest
from ml.support.errors import InputError
from ml.support.files import replacing

TOKENS_PER_BATCH = 1024
TEXTS_PER_FILE = 256
MAX_TOKENS = 512


@lru_cache(maxsize=1)
def load_pretrained(name: str) -> tuple[Any, Any]:
    """The tokenizer and the model."""
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(
            name, use_safetensors=True
        ).eval()
    except (OSError, ValueError) as error:
        raise InputError(f'The encoder "{name}" cannot be loaded: {error}') from error


def _version(name: str) -> str:
    return digest(name, [file.stat().st_mtime_ns for file in sorted(Path(name).glob("*"))])


class SentenceVectors:
    """The mean of an encoder's last layer over a text's first tokens, kept on disk."""

    def __init__(self, name: str, tokens: int, cache: Path) -> None:
        self.name = name
        self.tokens = min(tokens + 2, MAX_TOKENS)  # with the start and end marks
        self.folder = cache / "vectors" / f"{_version(name)}-{self.tokens}"
        self.known: dict[str, Tensor] = {}
        for file in self.folder.glob("*.safetensors"):
            self.known |= load_file(file)

    def _encode(self, texts: Sequence[str]) -> Tensor:
        tokenizer, model = load_pretrained(self.name)
        batch = tokenizer(
            list(texts), truncation=True, max_length=self.tokens, padding=True, return_tensors="pt"
        )
        with torch.no_grad():
            states: Tensor = model(**batch).last_hidden_state
        present: Tensor = batch["attention_mask"].unsqueeze(-1)
        return (states * present).sum(1) / present.sum(1)

    def _add(self, texts: Sequence[str]) -> None:
        tokenizer, _ = load_pretrained(self.name)
        ids = tokenizer(list(texts), truncation=True, max_length=self.tokens)["input_ids"]
        ordered = [
            text for _, text in sorted(zip(map(len, ids), texts, strict=True))
        ]  # so batches need no padding
        step = TOKENS_PER_BATCH // self.tokens
        for start in range(0, len(ordered), TEXTS_PER_FILE):
            part = ordered[start : start + TEXTS_PER_FILE]
            vectors = torch.cat([self._encode(part[i : i + step]) for i in range(0, len(part), step)])
            found = {digest(text): vector.clone() for text, vector in zip(part, vectors, strict=True)}
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.folder / f"{digest(part)}.safetensors") as draft:
                draft.write_bytes(save(found))
            self.known |= found

    def __call__(self, texts: Sequence[str]) -> Tensor:
        keys = {text: digest(text) for text in texts}
        if missing := [text for text, key in keys.items() if key not in self.known]:
            self._add(missing)
        return torch.stack([self.known[keys[text]] for text in texts])


sentence_vectors = lru_cache(maxsize=8)(SentenceVectors)
