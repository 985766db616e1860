"""The complete network: content, global and local vectors into one feed-forward classifier."""

import torch
from torch import Tensor, nn

from ml.research.papers.early.design import Reader
from ml.research.papers.early.inputs import Inputs, Matrices, Reading
from ml.research.papers.early.layers import (
    CONTENT_WIDTH,
    WIDTH,
    DenseStack,
    GlobalAttention,
    HorizontalBlocks,
    LocalGru,
    ProfileLayer,
    WordCnn,
)


def _matrix(layer: nn.Module, rows: Matrices, batch: Tensor) -> Tensor:
    """(stories, places, 32). An empty place is zeros, and costs nothing."""
    index = rows.places[batch]
    matrix = torch.zeros(*index.shape, WIDTH)
    if (filled := index >= 0).any():
        matrix[filled] = layer(rows.values[index[filled]])
    return matrix


class EarlyDetector(nn.Module):
    def __init__(self, reading: Reading, training: Inputs) -> None:
        super().__init__()
        design = reading.design

        def text_layer(reader: Reader, rows: Matrices, blocks: int) -> nn.Module:
            return WordCnn(reading.words.table, blocks) if reader == "cnn" else DenseStack(rows.values)

        if design.content and training.content:
            self.sentence = text_layer(design.content, training.content, blocks=4)
            if design.content == "transformer" and design.by_sentence:
                across, size = nn.Sequential(HorizontalBlocks(WIDTH, 2)), WIDTH
            else:
                across, size = nn.Sequential(nn.Flatten()), training.content.places.shape[1] * WIDTH
            self.article = nn.Sequential(across, nn.Linear(size, CONTENT_WIDTH), nn.ReLU())
        if design.posts and training.posts:
            self.post = text_layer(design.posts, training.posts, blocks=3)
        if design.profiles:
            self.profile = ProfileLayer()
        width = WIDTH * (bool(design.posts) + design.profiles)
        wanted = (GlobalAttention, design.attention), (LocalGru, design.gru)
        self.summaries = nn.ModuleList([kind(width) for kind, used in wanted if used])
        joined = CONTENT_WIDTH * bool(design.content) + width * len(self.summaries)
        self.classifier = nn.Sequential(
            nn.Dropout(0.3), nn.Linear(joined, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
        )

    def forward(self, inputs: Inputs, batch: Tensor) -> Tensor:
        """The log-odds of being fake, for the stories whose numbers are in `batch`."""
        vectors = [self.article(_matrix(self.sentence, inputs.content, batch))] if inputs.content else []
        social = [_matrix(self.post, inputs.posts, batch)] if inputs.posts else []
        social += [_matrix(self.profile, inputs.profiles, batch)] if inputs.profiles else []
        vectors += [summary(torch.cat(social, 2), inputs.present[batch]) for summary in self.summaries]
        log_odds: Tensor = self.classifier(torch.cat(vectors, 1))
        return log_odds.squeeze(1)
