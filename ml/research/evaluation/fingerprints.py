"""Digests of data and code, so that a cached result is reused only while both are unchanged."""

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

import orjson

from ml.corpora.story import Story
from ml.research.evaluation.recipe import Option, Recipe

_ML = Path(__file__).parents[2]
_ALWAYS = ("accounts", "corpora", "research/evaluation/views.py")


def digest(*parts: object) -> str:
    return sha256(orjson.dumps(parts, default=list, option=orjson.OPT_SORT_KEYS)).hexdigest()[:24]


def stories_digest(stories: Sequence[Story]) -> str:
    return digest([digest(story) for story in stories])


@cache
def _path_digest(name: str) -> str:
    path = _ML / name
    files = [p for p in (path, *sorted(path.rglob("*"))) if p.is_file() and "__pycache__" not in p.parts]
    return digest([sha256(file.read_bytes()).hexdigest() for file in files])


def code_digest(recipe: Recipe) -> str:
    own = f"research/evaluation/recipes/{recipe.name.partition('-')[0]}.py"
    return digest([_path_digest(name) for name in (own, *_ALWAYS, *recipe.depends_on)])


def file_stamps(options: Iterable[Option]) -> list[int]:
    """An option may name a file, such as word vectors, that can change under the same name."""
    return [Path(v).stat().st_mtime_ns for v in options if isinstance(v, str) and Path(v).is_file()]
