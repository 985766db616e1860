"""The shipped text model has read `web/`, so measurements on it take the scores that its training wrote."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import orjson

from ml.evidence import Story
from ml.text.model import SHIPPED, TextModel, TextScore


class OutOfFoldText(TextModel):
    """Scores these stories as models that never read their publisher did, and any other as usual."""

    def __init__(self, scores_file: Path, stories: Iterable[Story]) -> None:
        super().__init__(SHIPPED)
        rows = {(r["corpus"], r["id"]): r for r in map(orjson.loads, scores_file.read_bytes().splitlines())}
        self._known = {
            (story.title, story.text): TextScore(row["log_odds"], row["satire"], [])
            for story in stories
            if (row := rows.get((story.corpus, story.id)))
        }

    def covered(self, stories: Iterable[Story]) -> list[Story]:
        return [story for story in stories if (story.title, story.text) in self._known]

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> list[TextScore]:
        new = [article for article in articles if article not in self._known]
        scores = self._known | dict(zip(new, super().score(new, explain=False), strict=True))
        return [scores[article] for article in articles]
