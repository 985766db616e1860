"""Turning the published models into the small files that serving loads. It happens once on each machine."""

import json
import shutil
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
from filelock import FileLock
from safetensors import safe_open
from safetensors.numpy import load_file
from sentencepiece import sentencepiece_model_pb2

from ml.claims.models import graphs, sources
from ml.claims.models.runtime import GRAPH, PROBE, TOKENIZER, WORD_SCALES, WORDS, Floats, Models
from ml.support.errors import InputError

Progress = Callable[[float, str], None]

ADAPTER = Path(__file__).with_name("stance_adapter.safetensors")  # ml.research.claims.fit_stances makes it
_ROWS_AT_ONCE = 10_000
_SPECIAL_TOKENS = 4  # both vocabularies begin with these


def install(models: Models, progress: Progress, folder: Path | None = None) -> None:
    """Fetches the published files, or finds them in `folder`, and builds the models unless they are ready."""
    downloads, draft = models.folder.with_name("downloads"), models.folder.with_name("draft")
    try:
        downloads.mkdir(parents=True, exist_ok=True)
        with FileLock(models.folder.with_name("lock")):
            if models.are_ready():
                return
            paths = _published_files(folder, downloads, progress)
            shutil.rmtree(draft, ignore_errors=True)
            progress(0.9, "Preparing the claim models")
            _build(paths, sources.ENCODER, graphs.bert, "", draft / models.encoder_folder.name)
            progress(0.95, "Preparing the claim models")
            _build(paths, sources.ENTAILMENT, _stance_graph, "deberta.", draft / models.stance_folder.name)
            draft.rename(models.folder)
            shutil.rmtree(downloads)
    except OSError as error:
        raise InputError(f"The claim models could not be saved in {models.folder.parent}: {error}") from None


def _published_files(folder: Path | None, downloads: Path, progress: Progress) -> dict[sources.File, Path]:
    if folder:
        return {file: sources.in_folder(folder, file) for file in sources.FILES}
    paths = {file: path for file in sources.FILES if (path := sources.in_hub_cache(file))}
    missing = [file for file in sources.FILES if file not in paths]
    total, fetched = sum(file.size for file in missing), 0

    def report(received: int) -> None:
        progress(0.9 * (fetched + received) / total, f"Fetching the claim models ({total / 1e6:,.0f} MB)")

    for file in missing:
        report(0)
        paths[file] = sources.download(file, downloads, report)
        fetched += file.size
    return paths


def _build(
    paths: dict[sources.File, Path],
    source: sources.Source,
    write_graph: Callable[[graphs.Weights], onnx.ModelProto],
    prefix: str,
    folder: Path,
) -> None:
    folder.mkdir(parents=True)
    onnx.save(graphs.overflow_probe(), folder / PROBE)
    (folder / TOKENIZER).write_bytes(_sentencepiece_model(paths[source.tokenizer]))
    with safe_open(paths[source.weights], "numpy") as published:
        graph = write_graph(lambda name: published.get_tensor(name).astype(np.float32))
        onnx.save(graph, folder / GRAPH, save_as_external_data=True, location="weights")
        table = published.get_slice(f"{prefix}embeddings.word_embeddings.weight")
        size, width = table.get_shape()
        words, scales = np.empty((size, width), np.int8), np.empty(size, np.float32)
        for start in range(0, size, _ROWS_AT_ONCE):
            rows = slice(start, min(start + _ROWS_AT_ONCE, size))
            words[rows], scales[rows] = graphs.int8_rows(table[rows].astype(np.float32))
    np.save(folder / WORDS, words)
    np.save(folder / WORD_SCALES, scales)


def _stance_graph(published: graphs.Weights) -> onnx.ModelProto:
    """The entailment model, with our own classifier and low-rank changes to its upper layers."""
    adapter = {name: values.astype(np.float32) for name, values in load_file(ADAPTER).items()}

    def adapted(name: str) -> Floats:
        if f"{name}.up" in adapter:
            return published(name) + adapter[f"{name}.up"] @ adapter[f"{name}.down"]
        return adapter[name] if name in adapter else published(name)

    return graphs.deberta(adapted)


def _sentencepiece_model(tokenizer: Path) -> bytes:
    """SentencePiece gives the same tokens as the `tokenizers` library, in a tenth of its memory."""
    published = json.loads(tokenizer.read_bytes())
    model = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    for step in published["normalizer"].get("normalizers", [published["normalizer"]]):
        if step["type"] == "Precompiled":
            model.normalizer_spec.precompiled_charsmap = b64decode(step["precompiled_charsmap"])
    kinds = model.SentencePiece
    for number, (piece, score) in enumerate(published["model"]["vocab"]):
        kind = kinds.CONTROL if number < _SPECIAL_TOKENS or score == 0 else kinds.NORMAL
        is_unknown = number == published["model"]["unk_id"]
        model.pieces.add(piece=piece, score=score, type=kinds.UNKNOWN if is_unknown else kind)
    serialised: bytes = model.SerializeToString()
    return serialised
