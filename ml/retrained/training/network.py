"""Training the `social` network in torch. `learners.Network` serves the same arithmetic in numpy."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from sklearn.cluster import KMeans
from torch import Tensor, nn

from ml.retrained.arrays import Floats
from ml.retrained.learners import CLUSTERED, Network, PostReader
from ml.retrained.training.learners import fit_scale
from ml.retrained.training.rows import Rows

WIDTH = 32
MEMBERS = 3
CLUSTERS = 6
_MIN_CLUSTER = 10  # accounts; a smaller cluster's centre would describe particular people
_BATCH = 128
_EPOCHS = 4
_MIN_STEPS, _MAX_STEPS = 100, 1_000


class SocialNetwork(nn.Module):
    def __init__(self, post_columns: int, story_columns: int) -> None:
        super().__init__()
        self.post = nn.Linear(post_columns, WIDTH)
        self.story = nn.Linear(story_columns, WIDTH)
        self.attention = nn.Linear(WIDTH, 1)
        self.gru = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.joined = nn.Linear(3 * WIDTH, WIDTH)
        self.output = nn.Linear(WIDTH, 1)
        self.drop = nn.Dropout(0.2)

    def forward(self, posts: Tensor, present: Tensor, story: Tensor) -> Tensor:
        vectors, mask = self.post(posts).relu(), present[..., None]
        attention = self.attention(vectors).masked_fill(~mask, -torch.inf).softmax(1)
        states, _ = self.gru(vectors)
        context = self.story(self.drop(story)).relu()
        joined = torch.cat([(attention * vectors).sum(1), (states * mask).sum(1) / mask.sum(1), context], 1)
        term: Tensor = self.output(self.joined(self.drop(joined)).relu())[:, 0]
        return term


def as_arrays(members: Sequence[SocialNetwork]) -> Network:
    states = [member.state_dict() for member in members]
    return Network(**{key.replace(".", "_"): np.stack([s[key].numpy() for s in states]) for key in states[0]})


def fit_post_reader(rows: Rows) -> PostReader:
    posts = rows.posts[rows.present]
    scale = fit_scale(posts)
    _, one_each = np.unique(rows.authors, return_index=True)
    authors = np.unique(scale(posts[one_each])[:, CLUSTERED], axis=0)
    clusters = KMeans(min(CLUSTERS, len(authors)), n_init=1, random_state=0).fit(authors)
    large = clusters.cluster_centers_[np.bincount(clusters.labels_) >= _MIN_CLUSTER]
    return PostReader(*scale, large if len(large) else np.zeros_like(authors[:1]))


def fit_network(
    rows: Rows, reader: PostReader, story: Floats, linear: Floats, report: Callable[[float], None]
) -> Network:
    """Each member learns what the linear stack's log-odds leave unexplained."""
    posts, present, context = map(torch.from_numpy, (reader(rows.posts), rows.present, story))
    earlier, fake, weight = (torch.tensor(v, dtype=torch.float32) for v in (linear, rows.fake, rows.weight))
    steps = int(np.clip(_EPOCHS * len(fake) // _BATCH, _MIN_STEPS, _MAX_STEPS))
    members = []
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # the layers are too small to gain from more, and checks are being served
    try:
        with torch.random.fork_rng(devices=[]):
            for member in range(MEMBERS):
                report(member / MEMBERS)
                torch.manual_seed(member)
                network = SocialNetwork(posts.shape[-1], context.shape[-1])
                optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
                schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.004, total_steps=steps)
                for batch in torch.multinomial(weight, steps * _BATCH, replacement=True).view(steps, _BATCH):
                    scores = earlier[batch] + network(posts[batch], present[batch], context[batch])
                    optimiser.zero_grad()
                    torch.autograd.backward(
                        nn.functional.binary_cross_entropy_with_logits(scores, fake[batch])
                    )
                    optimiser.step()
                    schedule.step()
                members.append(network)
    finally:
        torch.set_num_threads(threads)
    return as_arrays(members)
