"""The kinds of statement that need special care, recognised by their meaning in any language."""

from collections.abc import Sequence
from typing import Literal, get_args

from ml.claims.classifiers import logits
from ml.claims.models.runtime import Models

# Someone has died; something else that can happen any day has happened; a picture or video shows it.
Topic = Literal["death", "recurring", "picture"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
# In log-odds. Missing an event may accuse a true report, so those bars are low.
_BARS: dict[Topic, float] = {"death": -1.0, "recurring": -0.9, "picture": 0.0}


def topics_of(models: Models, sentences: Sequence[str]) -> list[set[Topic]]:
    rows = logits("topic", models.encode(sentences)).tolist()
    return [
        {topic for topic, log_odds in zip(TOPICS, row, strict=True) if log_odds > _BARS[topic]}
        for row in rows
    ]
