"""Which parts a network has. A recipe is one of these."""

from typing import Literal, NamedTuple

Reader = Literal["cnn", "transformer"]
Clustering = Literal["kmeans", "fuzzy", "mahalanobis"]


class Design(NamedTuple):
    content: Reader | None = None
    by_sentence: bool = True  # otherwise the article is read as one long row
    posts: Reader | None = None
    profiles: bool = False
    attention: bool = False  # the global vector
    gru: bool = False  # the local vector
    clustering: Clustering | None = None

    @property
    def social(self) -> bool:
        return self.attention or self.gru
