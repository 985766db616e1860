"""The shipped network for techniques and claims, which learns to label sentences as the teacher does."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.research.text_model.descent import by_length, descend, padded
from ml.research.text_model.words import Vectors
from ml.text.ngrams import Floats, Lexicon, Places
from ml.text.rhetoric import LABELS, Rhetoric

_WIDTH, _CUES = 32, 64
_MOST_WORDS, _BATCH, _PASSES, _RATE = 64, 64, 4, 4e-3
_PADDING = -1


class Student(nn.Module):
    """`Rhetoric` as torch trains it. Words share what they teach through their vectors and forms."""

    def __init__(self, lexicon: Lexicon, vectors: Vectors) -> None:
        super().__init__()
        torch.manual_seed(0)
        known = np.vstack([np.zeros_like(vectors[:1]), vectors])  # the first is for unknown words
        self._vectors, self._forms = torch.tensor(known / known.std()), torch.tensor(lexicon.forms).long()
        self.of_vector = nn.Linear(vectors.shape[1], _WIDTH)
        self.of_form = nn.Embedding(int(lexicon.forms.max()) + 1, _WIDTH)
        self.of_phrase, self.of_gist = nn.Linear(3 * _WIDTH, _CUES, bias=False), nn.Linear(_WIDTH, _CUES)
        self.strongest, self.usual = nn.Linear(_CUES, len(LABELS), bias=False), nn.Linear(_CUES, len(LABELS))
        nn.init.normal_(self.of_form.weight, std=0.1)
        nn.init.constant_(self.usual.bias, -6)

    def _words(self, numbers: Tensor) -> Tensor:
        words: Tensor = self.of_vector(self._vectors[numbers]) + self.of_form(self._forms[numbers])
        return words

    def forward(self, numbers: Tensor) -> Tensor:
        present = (numbers != _PADDING)[..., None]
        distinct, places = torch.unique(numbers.clamp(min=0), return_inverse=True)
        words = functional.dropout(self._words(distinct), 0.1, self.training)[places] * present
        edged, counts = functional.pad(words, (0, 0, 1, 1)), present.sum(1)
        phrases = self.of_phrase(torch.cat([edged[:, :-2], words, edged[:, 2:]], -1))
        cues = functional.relu(phrases + self.of_gist(words.sum(1) / counts.sqrt())[:, None])
        strongest = self.strongest(cues).masked_fill(~present, -torch.inf).logsumexp(1)
        log_odds: Tensor = strongest + self.usual((cues * present).sum(1) / counts)
        return log_odds

    def learn(self, sentences: Sequence[Places], chances: Floats) -> None:
        targets, lengths = torch.tensor(chances, dtype=torch.float32), [len(own) for own in sentences]

        def loss_of(batch: Places) -> Tensor:
            numbers = padded([sentences[at][:_MOST_WORDS] for at in batch], _PADDING)
            return functional.binary_cross_entropy_with_logits(self(numbers), targets[batch])

        batches = [batch for seed in range(_PASSES) for batch in by_length(lengths, _BATCH, seed)]
        for _ in descend(torch.optim.AdamW(self.parameters(), _RATE, weight_decay=0.1), batches, loss_of):
            pass

    def served(self) -> Rhetoric:
        tables = (
            self._words(torch.arange(len(self._forms))).half(),
            self.of_phrase.weight.T,
            self.of_gist.weight.T,
            self.of_gist.bias,
            self.strongest.weight.T,
            self.usual.weight.T,
            self.usual.bias,
        )
        return Rhetoric._make(table.detach().numpy() for table in tables)
