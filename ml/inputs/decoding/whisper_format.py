"""Converting OpenAI's Whisper weights to CTranslate2's format, in eight bits.

CTranslate2's own converter needs torch and transformers, which serving does without.
"""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

_COPIED = ("tokenizer.json", "preprocessor_config.json")


def convert(files: dict[str, str], target: str) -> Iterator[None]:
    """`files` gives the path of each published file, by name."""
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]  # or the specs load it where installed
    from ctranslate2.specs import WhisperSpec

    config, generation = (
        json.loads(Path(files[f"{n}.json"]).read_bytes()) for n in ("config", "generation_config")
    )
    spec = WhisperSpec(
        *(config[f"{n}coder_{key}"] for n in ("en", "de") for key in ("layers", "attention_heads"))
    )
    with safe_open(files["model.safetensors"], "np") as stored:
        _Weights(stored).fill(spec)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    vocabulary = Tokenizer.from_file(files["tokenizer.json"]).get_vocab()
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    time_stamps = [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens + time_stamps)
    spec.validate()
    yield None
    spec.optimize(quantization="int8")
    spec.save(target)
    for name in _COPIED:
        shutil.copyfile(files[name], Path(target, name))


class _Weights:
    def __init__(self, stored: Any) -> None:
        self._stored, self._names = stored, set(stored.keys())

    def fill(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._get(
            "decoder.embed_tokens.weight"
        )
        for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._get(f"{side}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                name = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{name}.self_attn", ("qkv",))
                if side == "decoder":
                    self._attention(layer.attention, f"{name}.encoder_attn", ("q", "kv"))
                self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
                self._linear(layer.ffn.linear_0, f"{name}.fc1")
                self._linear(layer.ffn.linear_1, f"{name}.fc2")

    def _get(self, name: str) -> Any:
        """Half precision halves the memory, and loses nothing: OpenAI trained in it."""
        return self._stored.get_tensor(f"model.{name}").astype(np.float16)

    def _attention(self, spec: Any, name: str, fused: tuple[str, ...]) -> None:
        for linear, projections in zip(spec.linear, fused, strict=False):
            self._linear(linear, *(f"{name}.{letter}_proj" for letter in projections))
        self._linear(spec.linear[-1], f"{name}.out_proj")
        self._norm(spec.layer_norm, f"{name}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        weights = [self._get(f"{name}.weight") for name in names]
        biases = [
            self._get(f"{name}.bias")
            if f"model.{name}.bias" in self._names
            else np.zeros(len(weight), weight.dtype)
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._get(f"{name}.weight"), self._get(f"{name}.bias")
