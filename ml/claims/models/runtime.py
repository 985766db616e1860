"""Running the built models. Each loads on first use, and is dropped again when idle."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from ml.support.idle import HeldWhileUsed

Floats = NDArray[np.float32]

VERSION = "claims-2"  # of the built files: change it with the graphs, the adapter or the pinned revisions
GRAPH, TOKENIZER, WORDS, WORD_SCALES = "graph.onnx", "tokenizer.model", "words.npy", "word_scales.npy"
PROBE, PROBE_SIZE = "probe.onnx", 64
VECTOR_WIDTH = 384

_ENCODED_TOKENS, _TEXT_TOKENS, _CLAIM_TOKENS = 96, 128, 64
_LONGEST_TOKEN = 16  # characters
_TOKENS_AT_ONCE = 400
_MOST_THREADS = 8
_REMEMBERED = 4_000  # vectors, since each step of matching asks for the same sentences
_EXACT_DISTANCES, _DISTANCE_BUCKETS, _FARTHEST = 128, 256, 511  # DeBERTa's relative positions


class Models:
    """Threads may share it. A text's result does not depend on what else is in its batch."""

    def __init__(self, cache_folder: Path) -> None:
        self.folder = cache_folder / VERSION
        self.encoder_folder, self.stance_folder = self.folder / "encoder", self.folder / "stance"
        self._encoder = HeldWhileUsed(lambda: _Transformer(self.encoder_folder))
        self._stance = HeldWhileUsed(lambda: _Transformer(self.stance_folder))

    def are_ready(self) -> bool:
        return self.folder.is_dir()

    def load_in_background(self) -> None:
        """Each takes over half a second, during which the caller can do other work."""
        self._encoder.load_in_background()
        self._stance.load_in_background()

    def encode(self, texts: Sequence[str]) -> Floats:
        """A row of length one for each text. Texts that mean the same lie close, in any language."""
        if not texts:
            return np.zeros((0, VECTOR_WIDTH), np.float32)
        model = self._encoder.get()
        with model.lock:
            vectors = {text: model.recent[text] for text in texts if text in model.recent}
        new = list(set(texts) - vectors.keys())
        sequences = [[0, *model.tokens(text, _ENCODED_TOKENS), 2] for text in new]  # <s> and </s>
        for rows, (means,) in model.run(sequences, np.arange):
            vectors |= {new[row]: mean / np.linalg.norm(mean) for row, mean in zip(rows, means, strict=True)}
        with model.lock:
            model.recent.update(vectors)
        return np.array([vectors[text] for text in texts])

    def stance_logits(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A row for each text and claim, with a column for each field of `ml.claims.stances.Reading`."""
        found: dict[int, Floats] = {}
        for rows, (logits,) in self._stance.get().run(self.pair_tokens(pairs), distance_buckets):
            found.update(zip(rows, logits, strict=True))
        return np.array([found[row] for row in range(len(pairs))])

    def pair_tokens(self, pairs: Sequence[tuple[str, str]]) -> list[list[int]]:
        tokens = self._stance.get().tokens
        return [  # with [CLS] and [SEP]
            [1, *tokens(text, _TEXT_TOKENS), 2, *tokens(claim, _CLAIM_TOKENS), 2] for text, claim in pairs
        ]


@cache
def models_in(cache_folder: Path) -> Models:
    """One for each folder, so that a process holds each model once."""
    return Models(cache_folder)


def default_cache_folder() -> Path:
    """Where Hugging Face keeps what is made from its models. Its client is slow to import for one path."""
    if moved := os.environ.get("HF_HUB_CACHE"):
        return Path(moved).expanduser() / "factlight"
    caches = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    return Path(os.environ.get("HF_HOME") or caches / "huggingface").expanduser() / "assets" / "factlight"


class _Transformer:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from sentencepiece import SentencePieceProcessor

        self.recent: LRUCache[str, Floats] = LRUCache(_REMEMBERED)
        self.lock = Lock()  # for `recent`
        self._tokenizer = SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes())
        # Most of a model is its word table, of which only the rows in use are ever read from disk.
        self._words, self._word_scales = np.load(folder / WORDS, mmap_mode="r"), np.load(folder / WORD_SCALES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the cores share out whole texts instead
        options.enable_mem_pattern = False  # every length of text would keep a plan
        if _products_overflow(folder):
            options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH, options, providers=["CPUExecutionProvider"]
        )

    def tokens(self, text: str, most: int) -> list[int]:
        whole: list[int] = self._tokenizer.encode(text[: most * _LONGEST_TOKEN].encode(errors="replace"))
        return whole[:most]

    def run(
        self, sequences: Sequence[list[int]], positions: Callable[[int], NDArray[np.int64]]
    ) -> Iterator[tuple[list[int], list[Floats]]]:
        """The outputs for some of the sequences at a time, with the numbers of those sequences."""

        def outputs(rows: list[int]) -> list[Floats]:
            tokens = np.array([sequences[row] for row in rows])
            words = self._words[tokens] * self._word_scales[tokens][..., None]
            found: list[Floats] = self._session.run(
                None, {"words": words, "positions": positions(tokens.shape[1])}
            )
            return found

        batches = _of_equal_length(sequences)
        with ThreadPoolExecutor(_threads()) as pool:
            return zip(batches, list(pool.map(outputs, batches)), strict=True)


def _products_overflow(folder: Path) -> bool:
    """Signed 8-bit products do on x86 processors that lack VNNI. The remedy takes nearly twice the time."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    probe = onnxruntime.InferenceSession(folder / PROBE, options, providers=["CPUExecutionProvider"])
    [sums] = probe.run(None, {"bytes": np.full((PROBE_SIZE, PROBE_SIZE), 255, np.uint8)})
    return bool((sums != 255 * 127 * PROBE_SIZE).any())


def _of_equal_length(sequences: Sequence[list[int]]) -> list[list[int]]:
    by_length = defaultdict(list)
    for row, sequence in enumerate(sequences):
        by_length[len(sequence)].append(row)
    return [
        rows[start : start + size]
        for length, rows in sorted(by_length.items(), reverse=True)
        for size in [_TOKENS_AT_ONCE // length]
        for start in range(0, len(rows), size)
    ]


@cache
def _threads() -> int:
    from loky import cpu_count  # heeds a container's limits

    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) else min(int(cpu_count()), _MOST_THREADS)


def distance_buckets(tokens: int) -> NDArray[np.int64]:
    distances = np.arange(1 - tokens, tokens + 1)
    far = np.log(np.maximum(np.abs(distances), 1) / _EXACT_DISTANCES) / np.log(_FARTHEST / _EXACT_DISTANCES)
    buckets = np.sign(distances) * (_EXACT_DISTANCES + np.ceil(far * (_EXACT_DISTANCES - 1)))
    return _DISTANCE_BUCKETS + np.where(far <= 0, distances, buckets).astype(np.int64)
