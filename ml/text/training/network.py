"""The lower layers of DistilRoBERTa, cut down to ship. Each token scores as false news and as satire."""

import json
import tempfile
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from ml.text.passages import PASSAGE_TOKENS

BASE_MODEL = "distilbert/distilroberta-base"
LAYERS = 2  # style is settled low in the stack; the upper four layers ranked no better
VOCABULARY = 14_000


def pruned_tokenizer(base: str, texts: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    """The commonest tokens and the pieces that they are merged from, with their ids in the base model."""
    whole = AutoTokenizer.from_pretrained(base).backend_tokenizer
    layout = json.loads(whole.to_str())
    vocabulary: dict[str, int] = layout["model"]["vocab"]
    parts = {left + right: (left, right) for left, right in layout["model"]["merges"]}
    kept = {token for token in vocabulary if len(token) == 1} | {"<s>", "</s>", "<pad>"}

    def keep(token: str) -> None:
        if token not in kept:
            kept.add(token)
            for part in parts.get(token, ()):
                keep(part)

    for token, _ in Counter(token for text in texts for token in whole.encode(text).tokens).most_common():
        if len(kept) < VOCABULARY:
            keep(token)
    tokens = sorted(kept, key=vocabulary.__getitem__)
    layout["model"]["vocab"] = {token: number for number, token in enumerate(tokens)}
    layout["model"]["merges"] = [pair for token, pair in parts.items() if token in kept]
    layout |= {"added_tokens": [], "post_processor": None}
    return Tokenizer.from_str(json.dumps(layout)), [vocabulary[token] for token in tokens]


def word_vectors(base: str, words: Sequence[str]) -> NDArray[np.float64]:
    """Each word as the mean of its tokens' embeddings in the base model."""
    table = AutoModel.from_pretrained(base).embeddings.word_embeddings.weight.detach().numpy()
    tokens = AutoTokenizer.from_pretrained(base)([" " + word for word in words], add_special_tokens=False)
    return np.array([table[ids].mean(0) for ids in tokens.input_ids], np.float64)


class Network(nn.Module):
    """Only the top layer and the head learn, which keeps the folds' weights close enough to average."""

    centre: Tensor
    spread: Tensor
    positions: Tensor

    def __init__(self, base: str, token_ids: Sequence[int]) -> None:
        super().__init__()
        model = AutoModel.from_pretrained(base)
        embeddings = model.embeddings
        self.heads: int = model.config.num_attention_heads
        self.words = nn.Embedding.from_pretrained(  # type: ignore[no-untyped-call]
            embeddings.word_embeddings.weight[list(token_ids)].detach()
        )
        places = embeddings.position_embeddings.weight[embeddings.padding_idx + 1 :][:PASSAGE_TOKENS]
        self.register_buffer("positions", (places + embeddings.token_type_embeddings.weight[0]).detach())
        self.norm = embeddings.LayerNorm
        self.layers = model.encoder.layer[:LAYERS]
        self.requires_grad_(False)
        self.layers[-1].requires_grad_(True)
        self.head = nn.Linear(model.config.hidden_size, 2)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)
        self.register_buffer("centre", torch.zeros(model.config.hidden_size))
        self.register_buffer("spread", torch.ones(model.config.hidden_size))
        self.eval()  # dropout costs a fifth of the time on a CPU, and no passage is read often

    def states(self, ids: Tensor, present: Tensor | None = None) -> Tensor:
        states: Tensor = self.norm(self.words(ids) + self.positions[: ids.shape[1]])
        mask = None if present is None else present[:, None, None, :]
        for layer in self.layers:
            own = layer.attention.self
            query, key, value = (
                part(states).reshape(ids.shape[0], ids.shape[1], self.heads, -1).transpose(1, 2)
                for part in (own.query, own.key, own.value)
            )
            mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask)
            states = layer.attention.output(mixed.transpose(1, 2).flatten(2), states)
            states = layer.output(layer.intermediate(states), states)
        return states

    def forward(self, ids: Tensor, present: Tensor | None = None) -> Tensor:
        # Written as a sum so that quantising, which looks for matrix products, leaves the head exact.
        scaled = (self.states(ids, present) - self.centre) / self.spread
        return (scaled[:, :, None] * self.head.weight).sum(-1) + self.head.bias

    def learned(self) -> dict[str, Tensor]:
        return {name: weight.detach() for name, weight in self.named_parameters() if weight.requires_grad}

    def export(self, path: Path) -> None:
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            exact = Path(folder, "exact.onnx")
            torch.onnx.export(
                self.cpu(),
                (torch.zeros(1, 8, dtype=torch.long),),
                exact,
                dynamo=False,
                input_names=["ids"],
                dynamic_axes={"ids": {1: "tokens"}},
                opset_version=20,
            )
            # Full-range weights overflow on processors without VNNI.
            quantize_dynamic(exact, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
