"""The training loop that the teacher and its student share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ml.text.ngrams import Places

_WARM_UP = 0.08  # of the steps


def by_length(lengths: Sequence[int], size: int, seed: int = 0) -> list[Places]:
    """Batches of rows that are about as long as each other, so that little of the work is padding."""
    order = np.argsort(lengths + np.random.default_rng(seed).normal(size=len(lengths)))
    return np.split(order, range(size, len(order), size))


def padded(rows: Sequence[Any], filler: float) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence([torch.as_tensor(row) for row in rows], True, filler)


def descend(
    optimiser: torch.optim.Optimizer, batches: Sequence[Places], loss_of: Callable[[Places], Tensor]
) -> Iterator[float]:
    """Takes a step for each batch, in a fixed random order, and yields the share that is done."""
    steps, weights = len(batches), [weight for group in optimiser.param_groups for weight in group["params"]]
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    for step, at in enumerate(np.random.default_rng(0).permutation(steps), 1):
        optimiser.zero_grad()
        torch.autograd.backward(loss_of(batches[at]))
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        schedule.step()
        yield step / steps
