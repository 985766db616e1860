"""Fine-tunes the stance model and saves its adapter in the package.

python -m ml.research.claims.fit_stances CORPORA

The claim models must be built already, for their tokenizer. Build them again afterwards.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import safetensors.numpy
import torch
from huggingface_hub import hf_hub_download

from ml.claims.models import sources
from ml.claims.models.building import ADAPTER
from ml.claims.models.runtime import Models, default_cache_folder, models_in
from ml.claims.stances import Reading
from ml.research.claims.adapting import StanceModel, train
from ml.research.claims.data import ClaimData
from ml.research.claims.stance_examples import (
    Example,
    among_other_sentences,
    stance_examples,
    strict_examples,
)

LABELS = Reading._fields
_ENTAILMENT, _NEUTRAL, _CONTRADICTION = range(3)
_NEAREST = dict.fromkeys(LABELS, _NEUTRAL) | {"asserts": _ENTAILMENT, "denies": _CONTRADICTION}
_KEPT_BACK = 0.03  # of the claims, to watch the training by


class Stage(NamedTuple):
    examples: Sequence[Example]
    epochs: int
    learning_rate: float


def is_kept_back(example: Example) -> bool:
    return crc32(example.claim.encode()[::-1]) % 100 < 100 * _KEPT_BACK


def untrained() -> StanceModel:
    torch.manual_seed(0)
    file = sources.ENTAILMENT.weights
    published = Path(hf_hub_download(file.repository, file.name, revision=file.revision))
    return StanceModel(published, [_NEAREST[label] for label in LABELS])


def stages(data: ClaimData) -> tuple[Stage, Stage]:
    """The second stage adds the hardest kinds of text to a sample of the first."""
    examples = stance_examples(data)
    later = [*examples[::4], *among_other_sentences(examples, data), *strict_examples() * 2]
    return Stage(examples, 3, 1.2e-3), Stage(later, 1, 6e-4)


def teach(model: StanceModel, stage: Stage, models: Models) -> None:
    examples = stage.examples
    states = model.frozen_states(models.pair_tokens([(example.text, example.claim) for example in examples]))
    taught = [row for row, example in enumerate(examples) if not is_kept_back(example)]

    @torch.no_grad()
    def report(loss: float) -> None:
        right = defaultdict(list)
        for example, state in zip(examples, states, strict=True):
            if is_kept_back(example):
                right[example.source].append(LABELS[int(model([state]).argmax())] in example.labels)
        print(f"loss {loss:.3f};", *(f"{name} {fmean(own):.0%}" for name, own in right.items()), flush=True)

    allowed = [[label in examples[row].labels for label in LABELS] for row in taught]
    train(model, [states[row] for row in taught], allowed, stage.epochs, stage.learning_rate, report)


def fit(corpora: Path, models: Models) -> None:
    model = untrained()
    for stage in stages(ClaimData(corpora, held_out=False)):
        teach(model, stage, models)
    ADAPTER.write_bytes(safetensors.numpy.save(model.adapter()))


if __name__ == "__main__":
    fit(Path(sys.argv[1]), models_in(default_cache_folder()))
