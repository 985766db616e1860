"""Training the `social` network: the first paper's GRU and attention. It is served as ONNX, without torch."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import Tensor, nn

from ml.retrained.examples import Bools
from ml.retrained.grams import Floats, Ints
from ml.retrained.posts import COLUMNS, OPTIONAL

WIDTH = 24
MIN_STEPS, MAX_STEPS = 40, 300
_STORIES_A_STEP = 128
_LEFT_OUT = 0.15  # how often training hides a story's timing, text or profiles, as a platform may


class PostReader(nn.Module):
    def __init__(self, posts: Tensor) -> None:
        super().__init__()
        present = posts[posts[..., 0] > 0]
        spread = present.std(0)
        # A column that never varied in training gets factor zero, and so is never read.
        self.mean = nn.Buffer(present.mean(0))
        self.factor = nn.Buffer(torch.where(spread > 1e-6, 1 / spread, 0))
        self.post = nn.Linear(len(COLUMNS), WIDTH)
        self.gru = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.attention = nn.Linear(WIDTH, 1)
        self.output = nn.Linear(WIDTH, 1)

    def forward(self, posts: Tensor) -> Tensor:
        present = posts[..., :1]
        states, _ = self.gru(self.post(((posts - self.mean) * self.factor).clamp(-4, 4)).relu())
        attention = self.attention(states).masked_fill(present == 0, -1e4).softmax(1) * present
        score: Tensor = (attention * self.output(states)).sum((1, 2))
        return score


class Committee(nn.ModuleList):
    def forward(self, posts: Tensor) -> Tensor:
        return torch.stack([reader(posts) for reader in self]).mean(0)


def _train(reader: PostReader, posts: Tensor, fake: Tensor, weight: Tensor) -> None:
    steps = int(np.clip(torch.count_nonzero(weight).item() // 40, MIN_STEPS, MAX_STEPS))
    groups = torch.tensor([[name in names for name in COLUMNS] for names in OPTIONAL.values()]).float()
    optimiser = torch.optim.AdamW(reader.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=steps)
    for rows in torch.multinomial(weight, steps * _STORIES_A_STEP, replacement=True).view(steps, -1):
        hidden = (torch.rand(len(rows), 1, len(groups)) < _LEFT_OUT).float() @ groups
        loss = nn.functional.binary_cross_entropy_with_logits(reader(posts[rows] * (1 - hidden)), fake[rows])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()


def fit_network(rows: Floats, fake: Bools, weight: Floats, folds: Ints) -> tuple[bytes, Floats]:
    """One reader a fold. Gives their mean as ONNX, and each row's score by the one that left it out."""
    posts = torch.from_numpy(rows)
    readers, scores, threads = Committee(), np.zeros(len(rows)), torch.get_num_threads()
    torch.set_num_threads(1)  # the layers are too small to gain from more, and checks are being served
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        for fold in np.unique(folds):
            inside, reader = folds == fold, PostReader(posts)
            # Both labels weigh the same, so that a score of zero says nothing.
            balanced = weight * ~inside
            balanced /= np.maximum(np.bincount(fake, balanced, 2), 1)[fake.astype(int)]
            if balanced.any():
                _train(reader, posts, torch.tensor(fake).float(), torch.from_numpy(balanced))
            with torch.no_grad():
                scores[inside] = reader(posts[inside]).numpy()
            readers.append(reader)
    torch.set_num_threads(threads)
    return _as_onnx(readers, posts[:1]), scores


def _as_onnx(readers: Committee, example: Tensor) -> bytes:
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        file, axes = Path(folder, "social.onnx"), {"posts": {0: "articles"}}
        torch.onnx.export(readers, (example,), file, dynamo=False, input_names=["posts"], dynamic_axes=axes)
        return file.read_bytes()
