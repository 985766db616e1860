"""Fine-tuning the encoder on random passages, with checkpoints to resume from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor

from ml.text.passages import passage_from
from ml.text.training.examples import Example, weights_of
from ml.text.training.network import Network
from ml.text.training.workshop import whole_file

_NEWS, _SATIRE = 16, 4  # passages in a batch
_LAYER_RATE, _HEAD_RATE = 1e-4, 1.5e-3
_OPENING_SHARE = 0.5
_LABEL_DOUBT = 0.05  # most labels are the publisher's, and many passages of a false article are harmless
_CHECKPOINT_STEPS = 20


class Batches:
    """The same step always gives the same passages, so a resumed run equals an unbroken one."""

    def __init__(self, examples: Sequence[Example], tokenizer: Tokenizer, seed: int) -> None:
        self._examples = [e for e in examples if e.teaches_falsehood or e.teaches_encoder_satire]
        news = np.array([example.teaches_falsehood for example in self._examples])
        self._news = np.zeros(len(news))
        self._news[news] = weights_of([e for e in self._examples if e.teaches_falsehood], "fake")
        self._satire = weights_of(self._examples, "satire") * 2 * ~news
        self._tokenizer = tokenizer
        self._seed = seed

    def at(self, step: int, device: torch.device) -> tuple[Tensor, Tensor, Tensor]:
        """Token ids, which of them are not padding, and whether each passage is from a false article.

        The satire comes last.
        """
        random = np.random.default_rng([self._seed, step])
        chosen = [
            self._examples[at]
            for count, weights in ((_NEWS, self._news), (_SATIRE, self._satire))
            for at in random.choice(len(weights), count, p=weights)
        ]
        rows = []
        for example in chosen:
            lines = (example if random.random() < 0.5 else example.unattributed()).lines
            first = 0 if random.random() < _OPENING_SHARE else random.integers(max(1, len(lines) - 3))
            rows.append(torch.tensor(passage_from(self._tokenizer, lines, int(first)).ids))
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1).to(device)
        return ids.clamp(min=0), ids >= 0, torch.tensor([e.label == "fake" for e in chosen], device=device)


def mean_over_tokens(values: Tensor, present: Tensor) -> Tensor:
    return torch.einsum("bt...,bt->b...", values, present / present.sum(1, keepdim=True))


@torch.no_grad()
def standardise(network: Network, batches: Batches) -> None:
    """A few of RoBERTa's dimensions dwarf the rest; on one scale, the head learns in a few steps."""
    samples = (batches.at(step, network.centre.device) for step in range(8))
    pooled = torch.cat(
        [mean_over_tokens(network.states(ids, present), present) for ids, present, _ in samples]
    )
    network.centre.copy_(pooled.mean(0))
    network.spread.copy_(pooled.std(0))


def _loss(scores: Tensor, false: Tensor) -> Tensor:
    """Satire is neither false news nor real. Many hoaxes read like it, so they weigh little against it."""
    cross_entropy = torch.nn.functional.binary_cross_entropy_with_logits
    satire = torch.arange(len(false), device=false.device) >= _NEWS
    targets = torch.where(torch.stack([false, satire], 1), 1 - _LABEL_DOUBT, _LABEL_DOUBT)
    weights = torch.where(satire, 2.5, torch.where(false, 0.25, 1.0))
    as_news = cross_entropy(scores[:_NEWS, 0], targets[:_NEWS, 0])
    return as_news + cross_entropy(scores[:, 1], targets[:, 1], weights)


def fine_tune(network: Network, batches: Batches, checkpoint: Path, steps: int) -> Iterator[int]:
    """Trains in place, and yields the number of steps done at each checkpoint."""
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    weights = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    rates = [_HEAD_RATE if name.startswith("head") else _LAYER_RATE for name in weights]
    optimiser = torch.optim.AdamW([{"params": [weight]} for weight in weights.values()], fused=True)
    done = 0
    if checkpoint.exists():
        saved = load_file(checkpoint)
        network.load_state_dict({name: saved[name] for name in weights}, strict=False)
        for name, weight in weights.items():
            keys = ("step", "exp_avg", "exp_avg_sq")
            optimiser.state[weight] = {key: saved[f"{name}/{key}"].to(weight.device) for key in keys}
        done = int(saved["head.bias/step"])
    for step in range(done, steps):
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min((step + 1) / (0.1 * steps), (steps - step) / (0.9 * steps))
        ids, present, false = batches.at(step, network.centre.device)
        optimiser.zero_grad()
        torch.autograd.backward(_loss(mean_over_tokens(network(ids, present), present), false))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            state = {f"{name}/{k}": v for name, w in weights.items() for k, v in optimiser.state[w].items()}
            with whole_file(checkpoint) as partial:
                save_file(network.learned() | state, partial)
            yield step + 1
