"""The fine-tuned encoder as it is served: int8 ONNX, one passage a call."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ml.text.passages import passage_from


class Encoder:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # articles run side by side instead, which wastes less
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def pulls(self, lines: Sequence[str]) -> NDArray[np.float64]:
        """Each sentence's share of the article's score, which is the mean of its tokens' scores."""
        opening = passage_from(self._tokenizer, lines)
        # Activations are quantised call by call, so batching would let one article move another's score.
        scores = self._session.run(None, {"ids": np.array([opening.ids], np.int64)})[0][0]
        return np.bincount(opening.lines, scores, len(lines)) / len(scores)
