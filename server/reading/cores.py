"""Reading a batch of saved pages on every core."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress

from server.reading.markup import read_html
from server.reading.page import Page

WORTH_SHARING = 60  # pages; fewer are read sooner than another process starts
MAX_HELPERS = 7
IDLE_SECONDS = 10  # then a helper exits, and gives its memory back
_PAGES_PER_TASK = 3

Saved = tuple[str, str | None]  # a page's HTML and its link


def read_saved(pages: Sequence[Saved]) -> list[Page]:
    """Helper processes work from the front of the batch, and this one from the back."""
    tasks = [pages[at : at + _PAGES_PER_TASK] for at in range(0, len(pages), _PAGES_PER_TASK)]
    handed_out = _hand_out(tasks) if len(pages) >= WORTH_SHARING else []
    if not handed_out:
        return _read_all(pages)
    done = [_finish(future, task) for future, task in zip(handed_out[::-1], tasks[::-1], strict=True)]
    return [page for task in reversed(done) for page in task]


def _hand_out(tasks: Sequence[Sequence[Saved]]) -> list[Future[list[Page]]]:
    # Unlike multiprocessing, loky does not run the caller's script again in each helper.
    import loky

    if helpers := min(loky.cpu_count() - 1, MAX_HELPERS):
        with suppress(OSError, NotImplementedError, BrokenExecutor):  # some sandboxes allow no processes
            pool = loky.get_reusable_executor(helpers, timeout=IDLE_SECONDS)
            return [pool.submit(_read_all, task) for task in tasks]
    return []


def _finish(future: Future[list[Page]], task: Sequence[Saved]) -> list[Page]:
    if not future.cancel():
        with suppress(BrokenExecutor):
            return future.result()
    return _read_all(task)


def _read_all(pages: Sequence[Saved]) -> list[Page]:
    return [read_html(html, url) for html, url in pages]
