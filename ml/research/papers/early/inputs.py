"""Stories as the tensors that a network reads."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import torch
from sentencex import segment
from torch import Tensor

from ml.accounts.engagements import Engagement, Profile, first_posts
from ml.corpora.story import Story
from ml.research.evaluation.recipe import Context
from ml.research.papers.early.accounts import Accounts
from ml.research.papers.early.design import Design, Reader
from ml.research.papers.early.pretrained import sentence_vectors
from ml.research.papers.early.words import WordVectors, word_vectors
from ml.schema.inputs import DEFAULT_POSTS

Item = TypeVar("Item", bound=Hashable)
_LINK = re.compile(r"https?://\S+")
_CHARS_PER_WORD = 12  # generous: only spares splitting text that would be cut off anyway


class Matrices(NamedTuple):
    """A matrix of sentences or posts for each story, with every distinct row stored once."""

    values: Tensor
    places: Tensor  # (stories, places): numbers of rows in values, or -1 where a place is empty


class Inputs(NamedTuple):
    content: Matrices | None
    posts: Matrices | None
    profiles: Matrices | None
    present: Tensor  # (stories, posts, 1)


def _matrices(
    items: Sequence[Sequence[Item | None]], places: int, blank: Item, convert: Callable[[list[Item]], Tensor]
) -> Matrices:
    numbers = {blank: 0}  # so that there is a row even when no story has one
    index = [
        [-1 if item is None else numbers.setdefault(item, len(numbers)) for item in row]
        + [-1] * (places - len(row))
        for row in items
    ]
    return Matrices(convert(list(numbers)), torch.tensor(index))


def _prose(text: str) -> str:
    return " ".join(_LINK.sub("", text).split())


@lru_cache(maxsize=50_000)
def article_rows(title: str, text: str, sentences: int) -> list[str]:
    """The headline, then the sentences."""
    return [row for row in map(_prose, [title, *segment("en", text)]) if row][:sentences]


class Reading:
    """Turns stories into a design's inputs. Whatever it fits, it fits on the training stories."""

    def __init__(self, design: Design, train: Sequence[Story], context: Context) -> None:
        self.design, self.context = design, context
        early = [post for story in train for post in first_posts(story.engagements, DEFAULT_POSTS)]
        profiles = {post.account: post.profile for post in early if post.profile}
        clusters = context.count("clusters") if design.clustering else 1
        self.accounts = Accounts(list(profiles.values()), design.clustering, clusters, context.seed)
        self.has_profiles = bool(profiles)
        if "cnn" in (design.content, design.posts):
            context.notes.append(self.words.note)
        if design.posts and not any(post.text for post in early):
            context.notes.append("These posts have no text, so that input of the network is empty.")
        if design.profiles and not profiles:
            context.notes.append("These accounts have no profiles, so that input of the network is empty.")

    @property
    def words(self) -> WordVectors:
        return word_vectors(self.context.options["glove"], self.context.options["embeddings"])

    def _texts(
        self, reader: Reader, texts: Sequence[Sequence[str | None]], places: int, words: int
    ) -> Matrices:
        if reader == "cnn":
            return _matrices(texts, places, "", lambda rows: self.words.ids(rows, words))
        return _matrices(
            texts, places, "", sentence_vectors(self.context.options["encoder"], words, self.context.cache)
        )

    def _content(self, reader: Reader, stories: Sequence[Story]) -> Matrices:
        if self.design.by_sentence:
            sentences = self.context.count("sentences")
            rows = [article_rows(story.title, story.text, sentences) for story in stories]
            return self._texts(reader, rows, sentences, self.context.count("words"))
        words = self.context.count("text_words")
        whole = [
            [_prose(f"{story.title} {story.text}")[: words * _CHARS_PER_WORD] or None] for story in stories
        ]
        return self._texts(reader, whole, 1, words)

    def _posts(self, reader: Reader, windows: Sequence[Sequence[Engagement]], places: int) -> Matrices:
        texts = [[_prose(post.text) or None for post in window] for window in windows]
        return self._texts(reader, texts, places, self.context.count("post_words"))

    def _profiles(self, windows: Sequence[Sequence[Engagement]], places: int) -> Matrices:
        profiles = [[post.profile if self.has_profiles else None for post in window] for window in windows]
        return _matrices(
            profiles, places, Profile(), lambda rows: torch.tensor(self.accounts.describe(rows)).float()
        )

    def __call__(self, stories: Sequence[Story], posts: int) -> Inputs:
        design, places = self.design, max(posts, 1)
        windows = [first_posts(story.engagements, posts) for story in stories]
        return Inputs(
            self._content(design.content, stories) if design.content else None,
            self._posts(design.posts, windows, places) if design.posts else None,
            self._profiles(windows, places) if design.profiles else None,
            (torch.arange(places) < torch.tensor([[len(window)] for window in windows])).unsqueeze(-1),
        )
