"""The fine-tuned encoder as it is served: int8 ONNX, one passage a call."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from ml.text.calibration import Opinion
from ml.text.passages import passage_from


class Encoder:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # articles run side by side instead, which wastes less
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def read(self, lines: Sequence[str]) -> Opinion:
        """An article's scores are the means of its tokens' scores."""
        opening = passage_from(self._tokenizer, lines)
        # Activations are quantised call by call, so batching would let one article move another's score.
        false, satire = self._session.run(None, {"ids": np.array([opening.ids], np.int64)})[0][0].T
        pulls = np.bincount(opening.lines, false, len(lines)) / len(false)
        return Opinion(float(pulls.sum()), float(satire.mean()), pulls)
