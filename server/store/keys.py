"""Short, fixed-length keys for things that may be long or secret."""

from hashlib import sha256

from ml.inputs.urls import url_key

_LONGEST_STORY = 500  # Postgres indexes only short values


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def link_key(url: str) -> str:
    return digest(url_key(url))[:32]


def corpus_key(corpus: str, article_id: str) -> str:
    return digest(f"{corpus}\0{article_id}")[:32]


def story_key(story: str) -> str:
    return story if len(story) <= _LONGEST_STORY else digest(story)
