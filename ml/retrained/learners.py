"""The fitted learners, as plain arrays that numpy can serve."""

from typing import NamedTuple

import numpy as np

from ml.retrained.arrays import Bools, Floats, Ints, sigmoid
from ml.retrained.window import ACCOUNT, PROFILE

CLUSTERED = slice(ACCOUNT.start, PROFILE.stop)
_CLIP = 4.0


class Scale(NamedTuple):
    """Standardises columns. One that never varied in training gets factor zero, and so is never read."""

    mean: Floats
    factor: Floats

    def __call__(self, columns: Floats) -> Floats:
        return np.clip((columns - self.mean) * self.factor, -_CLIP, _CLIP).astype(np.float32)


class Linear(NamedTuple):
    """A correction to an earlier score."""

    mean: Floats
    factor: Floats
    weights: Floats  # the last is the intercept

    def __call__(self, columns: Floats, earlier: Floats) -> Floats:
        score: Floats = (
            earlier + Scale(self.mean, self.factor)(columns) @ self.weights[:-1] + self.weights[-1]
        )
        return score


class Trees(NamedTuple):
    """Boosted trees in one table of nodes. A leaf leads to itself."""

    roots: Ints
    column: Ints
    threshold: Floats
    children: Ints  # [nodes, 2]
    value: Floats

    def __call__(self, columns: Floats) -> Floats:
        rows = np.arange(len(columns))[:, None]
        nodes = np.tile(self.roots, (len(columns), 1))
        while True:
            above = columns[rows, self.column[nodes]] > self.threshold[nodes]
            reached = self.children[nodes, above.astype(np.intp)]
            if np.array_equal(reached, nodes):
                score: Floats = self.value[nodes].sum(1)
                return score
            nodes = reached


class PostReader(NamedTuple):
    """Standardises each post's columns, and adds the cluster of like accounts that its author is in."""

    mean: Floats
    factor: Floats
    centres: Floats

    def __call__(self, posts: Floats) -> Floats:
        scaled = Scale(self.mean, self.factor)(posts)
        closeness = 2 * scaled[..., CLUSTERED] @ self.centres.T - (self.centres**2).sum(1)
        cluster = np.eye(len(self.centres), dtype=np.float32)[closeness.argmax(-1)]
        return np.concatenate([scaled, cluster], axis=-1)


class Network(NamedTuple):
    """Attention and a GRU over the posts, joined with the story's columns. Each array stacks an ensemble."""

    post_weight: Floats
    post_bias: Floats
    story_weight: Floats
    story_bias: Floats
    attention_weight: Floats
    attention_bias: Floats
    gru_weight_ih_l0: Floats
    gru_weight_hh_l0: Floats
    gru_bias_ih_l0: Floats
    gru_bias_hh_l0: Floats
    joined_weight: Floats
    joined_bias: Floats
    output_weight: Floats
    output_bias: Floats

    def __call__(self, posts: Floats, present: Bools, story: Floats) -> Floats:
        """What the ensemble adds to the linear stack's log-odds."""
        count, places = present.shape
        vectors = np.maximum(_dense(posts.reshape(count * places, -1), self.post_weight, self.post_bias), 0)
        shape = len(vectors), count, places, -1
        scores = _dense(vectors, self.attention_weight, self.attention_bias).reshape(shape)
        scores = np.where(present[..., None], scores, -np.inf)
        attention = np.exp(scores - scores.max(2, keepdims=True))
        overall = (attention * vectors.reshape(shape)).sum(2) / attention.sum(2)
        states = self._recur(_dense(vectors, self.gru_weight_ih_l0, self.gru_bias_ih_l0).reshape(shape))
        unfolding = (states * present[..., None]).sum(2) / present.sum(1)[:, None]
        context = np.maximum(_dense(story, self.story_weight, self.story_bias), 0)
        joined = np.concatenate([overall, unfolding, context], axis=-1)
        hidden = np.maximum(_dense(joined, self.joined_weight, self.joined_bias), 0)
        term: Floats = _dense(hidden, self.output_weight, self.output_bias).mean(0)[:, 0]
        return term

    def _recur(self, inputs: Floats) -> Floats:
        width = self.gru_weight_hh_l0.shape[-1]
        state: Floats = np.zeros((*inputs.shape[:2], width), dtype=np.float32)
        states = []
        for place in range(inputs.shape[2]):
            fresh, carried = inputs[:, :, place], _dense(state, self.gru_weight_hh_l0, self.gru_bias_hh_l0)
            gates = sigmoid(fresh[..., : 2 * width] + carried[..., : 2 * width])
            candidate = np.tanh(fresh[..., 2 * width :] + gates[..., :width] * carried[..., 2 * width :])
            state = candidate + gates[..., width:] * (state - candidate)
            states.append(state)
        return np.stack(states, axis=2)


def _dense(rows: Floats, weight: Floats, bias: Floats) -> Floats:
    return rows @ weight.transpose(0, 2, 1) + bias[:, None]
