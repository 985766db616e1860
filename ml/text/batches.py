"""The shipped text model, with its large batches shared among the cores."""

from collections.abc import Sequence
from functools import cache, partial

from ml.support.parallel import on_every_core
from ml.text.model import SHIPPED, TextModel, TextScore

_TEXTS_PER_TASK = 5
_FIRST_TEXTS = 200  # a command with fewer ends before a helper has started


class _SharedAmongCores(TextModel):
    _asked = 0

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> list[TextScore]:
        self._asked += len(articles)
        if self._asked <= _FIRST_TEXTS:
            return super().score(articles, explain)
        return on_every_core(partial(_score_here, explain=explain), articles, _TEXTS_PER_TASK)


@cache
def shipped_model() -> TextModel:
    """One for each process."""
    return _SharedAmongCores(SHIPPED)


def _score_here(articles: Sequence[tuple[str, str]], explain: bool) -> list[TextScore]:
    return TextModel.score(shipped_model(), articles, explain)
