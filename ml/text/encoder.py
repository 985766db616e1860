"""The fine-tuned encoder as it is served: int8 ONNX, one passage a call."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ml.text.passages import passages_of


class Encoder:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # articles run side by side instead, which wastes less
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def pulls(self, lines: Sequence[str]) -> NDArray[np.float64]:
        """Each sentence's share of the article's score, which is the mean of its tokens' scores."""
        passages = passages_of(self._tokenizer, lines)
        # Activations are quantised call by call, so batching would let one article move another's score.
        scores = np.concatenate(
            [
                self._session.run(None, {"ids": np.array([passage.ids], np.int64)})[0][0]
                for passage in passages
            ]
        )
        owners = [line for passage in passages for line in passage.lines]
        return np.bincount(owners, scores, len(lines)) / len(scores)
