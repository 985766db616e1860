"""Fine-tuning the entailment model into the stance model, with low-rank adapters on its upper layers.

The forward pass is that of `ml.claims.models.graphs`. Unlike the one in `transformers`, it can start from the
stored states of the lower layers, and projects the relative positions only once.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, linear
from torch.nn.utils.rnn import pad_sequence

from ml.claims.models.graphs import HEADS, LAYERS
from ml.claims.models.runtime import Floats, distance_buckets

FROZEN_LAYERS = 4
_RANK, _WIDTH, _EPSILON = 12, 768, 1e-7
_ADAPTED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")
_TOKENS_AT_ONCE, _WARM_UP = 1_300, 0.06


class StanceModel(nn.Module):
    def __init__(self, published: Path, nearest_entailment: Sequence[int]) -> None:
        """Each label starts as the entailment model's class at its place in `nearest_entailment`."""
        super().__init__()
        self._fixed = {name: values.bfloat16() for name, values in load_file(published).items()}
        self._names = [_layer(n, part) for n in range(FROZEN_LAYERS, LAYERS) for part in _ADAPTED]
        self._names.append("pooler.dense")
        shapes = [self._fixed[f"{name}.weight"].shape for name in self._names]
        self.down = nn.ParameterList(torch.randn(_RANK, inputs) / inputs**0.5 for _, inputs in shapes)
        self.up = nn.ParameterList(torch.zeros(outputs, _RANK) for outputs, _ in shapes)
        self.head = nn.Parameter(self._fixed["classifier.weight"][list(nearest_entailment)].float())
        self.head_bias = nn.Parameter(torch.zeros(len(nearest_entailment)))
        distances = self._norm(
            self._fixed["deberta.encoder.rel_embeddings.weight"], "deberta.encoder.LayerNorm"
        )
        self._distances = {
            name: _heads(self._linear(distances[None], name))[0]
            for number in range(LAYERS)
            for name in (_layer(number, f"attention.self.{part}_proj") for part in ("query", "key"))
        }

    @torch.no_grad()
    def frozen_states(self, sequences: Sequence[Sequence[int]]) -> list[Tensor]:
        """What the lower layers make of each sequence of tokens. Training never changes it."""
        table, found = self._fixed["deberta.embeddings.word_embeddings.weight"], dict[int, Tensor]()
        for rows in _batches([len(tokens) for tokens in sequences]):
            states, padding = _padded([table[list(sequences[row])] for row in rows])
            states = self._norm(states, "deberta.embeddings.LayerNorm")
            for number in range(FROZEN_LAYERS):
                states = self._through(number, states, padding)
            found |= {row: own[: len(sequences[row])] for row, own in zip(rows, states, strict=True)}
        return [found[row] for row in range(len(sequences))]

    def forward(self, frozen_states: Sequence[Tensor]) -> Tensor:
        states, padding = _padded(frozen_states)
        for number in range(FROZEN_LAYERS, LAYERS):
            states = self._through(number, states, padding)
        return linear(gelu(self._linear(states[:, 0], "pooler.dense")).float(), self.head, self.head_bias)

    def adapter(self) -> dict[str, Floats]:
        """As `ml.claims.models.building` reads it."""
        weights = {"classifier.weight": self.head, "classifier.bias": self.head_bias}
        for name, down, up in zip(self._names, self.down, self.up, strict=True):
            weights |= {f"{name}.weight.down": down, f"{name}.weight.up": up}
        return {name: values.detach().half().numpy() for name, values in weights.items()}

    def _through(self, number: int, states: Tensor, padding: Tensor) -> Tensor:
        names = [_layer(number, f"attention.self.{part}_proj") for part in ("query", "key", "value")]
        query, key, value = (_heads(self._linear(states, name)) for name in names)
        buckets = torch.from_numpy(distance_buckets(states.shape[1]))
        scores = (
            query @ key.mT
            + _by_distance(query, self._distances[names[1]][:, 2 * buckets[states.shape[1] - 1] - buckets])
            + _by_distance(key, self._distances[names[0]][:, buckets]).mT
        )
        if number == LAYERS - 1:
            scores, states = scores[:, :, :1], states[:, :1]
        shares = (scores * (3 * _WIDTH / HEADS) ** -0.5 + padding).softmax(-1)
        attended = self._linear(
            (shares @ value).transpose(1, 2).flatten(2), _layer(number, "attention.output.dense")
        )
        states = self._norm(attended + states, _layer(number, "attention.output.LayerNorm"))
        inner = gelu(self._linear(states, _layer(number, "intermediate.dense")))
        outer = self._linear(inner, _layer(number, "output.dense"))
        return self._norm(outer + states, _layer(number, "output.LayerNorm"))

    def _linear(self, states: Tensor, name: str) -> Tensor:
        result = linear(states, self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"])
        if name not in self._names:
            return result
        place = self._names.index(name)
        return result + linear(linear(states, self.down[place].bfloat16()), self.up[place].bfloat16())

    def _norm(self, states: Tensor, name: str) -> Tensor:
        gain, bias = self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]
        return layer_norm(states, (_WIDTH,), gain, bias, _EPSILON)


def train(
    model: StanceModel,
    states: Sequence[Tensor],
    allowed: Sequence[Sequence[bool]],
    epochs: int,
    learning_rate: float,
    after_epoch: Callable[[float], None],
) -> None:
    """An example may allow several labels, and then only their sum is learned."""
    chance, is_wrong = random.Random(0), ~torch.tensor(allowed)
    plans = [list(_batches([len(one) for one in states], chance)) for _ in range(epochs)]
    optimiser = torch.optim.AdamW(model.parameters(), learning_rate, betas=(0.9, 0.98))
    steps, usual_size = sum(map(len, plans)), len(states) / len(plans[0])
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    for plan in plans:
        total = 0.0
        for rows in chance.sample(plan, len(plan)):
            chances = model([states[row] for row in rows]).log_softmax(1)
            loss = -chances.masked_fill(is_wrong[rows], -torch.inf).logsumexp(1).sum()
            (loss / usual_size).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            total += loss.item()
        after_epoch(total / len(states))


def _layer(number: int, part: str) -> str:
    return f"deberta.encoder.layer.{number}.{part}"


def _heads(states: Tensor) -> Tensor:
    return torch.unflatten(states, -1, (HEADS, -1)).transpose(1, 2)


def _by_distance(states: Tensor, distances: Tensor) -> Tensor:
    """For tokens i and j, the state of i against the distance between them."""
    tokens = states.shape[2]
    scores = torch.einsum("bhtd,hpd->bhtp", states, distances).flatten(2)
    return torch.unflatten(scores[:, :, tokens - 1 : -1], 2, (tokens, -1))[..., :tokens]


def _padded(states: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """As one batch, and what to add to the attention scores so that its padding is not read."""
    masks = [torch.zeros(len(one), dtype=torch.bfloat16) for one in states]
    padding = pad_sequence(masks, batch_first=True, padding_value=-torch.inf)
    return pad_sequence(list(states), batch_first=True), padding[:, None, None]


def _batches(lengths: Sequence[int], chance: random.Random | None = None) -> Iterator[list[int]]:
    """Of similar lengths, so that little is padded."""
    jitter = [chance.uniform(0.93, 1.07) if chance else 1 for _ in lengths]
    rows: list[int] = []
    for row in np.argsort(np.multiply(lengths, jitter)).tolist():
        if (len(rows) + 1) * lengths[row] > _TOKENS_AT_ONCE:
            yield rows
            rows = []
        rows.append(row)
    yield rows
