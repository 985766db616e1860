"""Training a network end to end. The number of epochs is fixed, so the test side chooses nothing."""

from collections.abc import Sequence
from math import ceil

import torch
from torch import Tensor

from ml.corpora.story import Story
from ml.research.evaluation.recipe import Context, Floats, Predictor, is_fake
from ml.research.evaluation.views import View
from ml.research.papers.early.design import Design
from ml.research.papers.early.inputs import Inputs, Reading
from ml.research.papers.early.network import EarlyDetector
from ml.schema.inputs import DEFAULT_POSTS

BATCH = 32
MIN_BATCHES = 12  # a small corpus gets smaller batches, or an epoch would be two or three steps
LEARNING_RATE = 3e-3


def _train(network: EarlyDetector, inputs: Inputs, fake: Tensor, epochs: int) -> None:
    size = min(BATCH, ceil(len(fake) / MIN_BATCHES))
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, epochs * ceil(len(fake) / size))
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(len(fake)), size):
            optimiser.zero_grad()
            loss = torch.nn.functional.binary_cross_entropy_with_logits(network(inputs, batch), fake[batch])
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    network.eval()


def fit(design: Design, train: Sequence[Story], context: Context) -> Predictor:
    epochs = context.count("epochs")
    reading = Reading(design, train, context)
    inputs = reading(train, DEFAULT_POSTS)
    torch.manual_seed(context.seed)
    network = EarlyDetector(reading, inputs)
    _train(network, inputs, torch.from_numpy(is_fake(train)).float(), epochs)

    def predict(stories: Sequence[Story], view: View) -> Floats:
        seen = reading(stories, view.posts)
        with torch.no_grad():
            log_odds = torch.cat(
                [network(seen, batch) for batch in torch.split(torch.arange(len(stories)), BATCH)]
            )
        return log_odds.double().sigmoid().numpy()

    return predict
