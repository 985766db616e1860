"""The small modules that every network of the paper is put together from."""

import torch
from torch import Tensor, nn

from ml.research.papers.early.accounts import FIELDS

WIDTH = 32
CONTENT_WIDTH = 64


class HorizontalBlocks(nn.Module):
    """Blocks of two width-2 convolutions, ReLU and a max-pool. Four take 46 places to one; three take 22."""

    def __init__(self, dimensions: int, blocks: int) -> None:
        super().__init__()
        self.shortest = 3 * 2**blocks - 2
        self.layers = nn.Sequential()
        for block in range(blocks):
            pair = nn.Conv1d(WIDTH if block else dimensions, WIDTH, 2), nn.Conv1d(WIDTH, WIDTH, 2)
            self.layers.extend(nn.Sequential(*pair, nn.ReLU(), nn.MaxPool1d(2)))
            for convolution in pair:
                # The default start shrinks the signal at each of eight layers, until nothing is learned.
                nn.init.kaiming_normal_(convolution.weight, nonlinearity="linear")

    def forward(self, rows: Tensor) -> Tensor:
        """(batch, places, dimensions) to (batch, 32)."""
        padded = nn.functional.pad(rows.transpose(1, 2), (0, max(self.shortest - rows.shape[1], 0)))
        features: Tensor = self.layers(padded)
        return features.amax(2)


class WordCnn(nn.Module):
    """A text's word ids to 32 numbers."""

    def __init__(self, table: Tensor, blocks: int) -> None:
        super().__init__()
        self.table = table
        self.blocks = HorizontalBlocks(table.shape[1], blocks)

    def forward(self, ids: Tensor) -> Tensor:
        features: Tensor = self.blocks(nn.functional.embedding(ids, self.table))
        return features


class DenseStack(nn.Module):
    """A text's transformer vector to 32 numbers. Such vectors are nearly parallel until they are centred."""

    def __init__(self, training: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = training.mean(0), training.std(0, correction=0).clamp(min=1e-3)
        self.layers = nn.Sequential(
            nn.Dropout(0.2),
            nn.Linear(training.shape[1], 4 * WIDTH),
            nn.ReLU(),
            nn.Linear(4 * WIDTH, WIDTH),
            nn.ReLU(),
        )

    def forward(self, vectors: Tensor) -> Tensor:
        features: Tensor = self.layers((vectors - self.mean) / self.spread)
        return features


class ProfileLayer(nn.Module):
    """An account's fields to 32 numbers, scaled by its cluster's weight."""

    def __init__(self) -> None:
        super().__init__()
        self.dense = nn.Linear(2 * FIELDS, WIDTH)

    def forward(self, accounts: Tensor) -> Tensor:
        return torch.relu(self.dense(accounts[:, :-1])) * accounts[:, -1:]


class GlobalAttention(nn.Module):
    """The attention-weighted sum of the posts that are present."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.score = nn.Sequential(nn.Linear(width, WIDTH), nn.Tanh(), nn.Linear(WIDTH, 1))

    def forward(self, posts: Tensor, present: Tensor) -> Tensor:
        weights: Tensor = self.score(posts).masked_fill(~present, -1e9).softmax(1) * present
        return (weights * posts).sum(1)


class LocalGru(nn.Module):
    """The mean of a GRU's states over the posts that are present."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.gru = nn.GRU(width, width, batch_first=True)

    def forward(self, posts: Tensor, present: Tensor) -> Tensor:
        states: Tensor = self.gru(posts)[0]
        return (states * present).sum(1) / present.sum(1).clamp(min=1)
