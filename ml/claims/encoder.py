"""The sentence encoder: int8 MiniLM on ONNX Runtime."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from ml.support.errors import InputError

MODEL = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MAX_TOKENS = 96
CACHED_VECTORS = 2_000  # 3 MB

Vector = NDArray[np.float32]


def download() -> tuple[bytes, bytes] | None:
    """The tokenizer and the model, or None when the hub cannot be reached."""
    offline = True
    with suppress(InputError):
        probe()  # fails at once, where a download would retry
        offline = False
    from huggingface_hub import hf_hub_download

    with suppress(Exception):
        tokenizer, model = (Path(hf_hub_download(MODEL, name, local_files_only=offline)) for name in FILES)
        return tokenizer.read_bytes(), model.read_bytes()
    return None


def probe() -> str:
    """Asks the hub about each file, and downloads none."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        size = sum(get_hf_file_metadata(hf_hub_url(MODEL, name)).size or 0 for name in FILES)
    except Exception as error:  # each of the client's transports raises its own errors
        raise InputError(f"The model hub did not offer {MODEL} ({type(error).__name__}).") from None
    return f"The model hub offers {MODEL} ({size / 1e6:.0f} MB)."


def from_folder(folder: Path) -> tuple[bytes, bytes]:
    try:
        tokenizer, model = ((folder / name).read_bytes() for name in FILES)
        Encoder(tokenizer, model).vector("A trial")
    except Exception:  # tokenizers and ONNX Runtime raise plain Exceptions
        raise InputError(
            f"{folder} must hold working copies of {' and '.join(FILES)} from {MODEL}."
        ) from None
    return tokenizer, model


class Encoder:
    def __init__(self, tokenizer: bytes, model: bytes) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_buffer(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # one sentence is too little work to share out
        with TemporaryDirectory() as folder:  # given bytes, the session would hold a second copy for good
            path = Path(folder, "model.onnx")
            path.write_bytes(model)
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self.vector = lru_cache(CACHED_VECTORS)(self._encode)

    def _encode(self, text: str) -> Vector:
        # One at a time: int8 scales are chosen for each batch, so neighbours would change the result.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean) or 1)
