"""The shipped text model, with its large batches shared among the cores."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from ml.support.parallel import on_every_core
from ml.text.model import TextModel, TextScore

_TEXTS_PER_TASK = 12
_FIRST_TEXTS = 100  # a command with fewer ends before a helper has started


class SharedAmongCores:
    def __init__(self) -> None:
        self._model, self._asked = TextModel.load(), 0
        self.name = self._model.name
        self.clear_threshold, self.flag_threshold = self._model.clear_threshold, self._model.flag_threshold

    def score(self, articles: Sequence[tuple[str, str]], explain: bool = True) -> Iterable[TextScore]:
        """Other cores start at once, and this one joins them when the scores are first read."""
        self._asked += len(articles)
        if self._asked <= _FIRST_TEXTS:
            return self._model.score(articles, explain)
        return on_every_core(partial(_score_here, explain=explain), articles, _TEXTS_PER_TASK)


@cache
def shipped_model() -> SharedAmongCores:
    """One for each process."""
    return SharedAmongCores()


def _score_here(articles: Sequence[tuple[str, str]], explain: bool) -> list[TextScore]:
    return shipped_model()._model.score(articles, explain)
