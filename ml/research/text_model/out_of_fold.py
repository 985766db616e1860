"""The shipped text model has read `web/`, so measurements on it take the scores that its training wrote."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import orjson

from ml.corpora.story import Story
from ml.research.text_model.fitting import Fit
from ml.support.files import replacing
from ml.text.model import SHIPPED, TextModel, TextScore


def write_out_of_fold(path: Path, fit: Fit) -> None:
    examples, calibration = fit.examples, fit.calibration
    log_odds = calibration.log_odds(calibration.by_kind(fit.scores[0]), examples.words).tolist()
    satire = calibration.is_satire(fit.scores[0], examples.words).tolist()
    rows = (
        {
            "corpus": story.corpus,
            "id": story.id,
            "label": story.label,
            "publisher": str(examples.publisher[at]),
        }
        | {"log_odds": log_odds[at], "satire": satire[at]}
        for at, story in enumerate(examples.stories)
    )
    with replacing(path) as draft:
        draft.write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in rows))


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
