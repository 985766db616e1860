"""Working through a batch on every core."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import cache
from typing import TypeVar

WORTH_SHARING = 60  # pages or texts; fewer are done sooner than another process starts
MAX_HELPERS = 7
IDLE_SECONDS = 10  # then a helper exits, and gives its memory back
_OBJECTS_PER_COLLECTION = 20_000

Item = TypeVar("Item")
Done = TypeVar("Done")
Work = Callable[[Sequence[Item]], list[Done]]


def on_every_core(work: Work[Item, Done], items: Sequence[Item], per_task: int) -> list[Done]:
    """Helper processes work from the front of the batch, and this one from the back. They import `work`."""
    tasks = [items[at : at + per_task] for at in range(0, len(items), per_task)]
    handed_out = _hand_out(work, tasks) if len(items) >= WORTH_SHARING else []
    if not handed_out:
        return work(items)
    done = [_finish(future, work, task) for future, task in zip(handed_out[::-1], tasks[::-1], strict=True)]
    return [result for task in reversed(done) for result in task]


def collect_less_often() -> None:
    """A parsed page is thousands of objects with no cycles, and searching them takes a tenth of the time."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


@cache
def _helpers() -> Executor | None:
    """Shared by all threads, which loky's reusable pool is not."""
    # Unlike multiprocessing, loky does not run the caller's script again in each helper.
    import loky

    count = min(loky.cpu_count() - 1, MAX_HELPERS)
    if not count:
        return None
    helpers: Executor = loky.ProcessPoolExecutor(count, timeout=IDLE_SECONDS, initializer=collect_less_often)
    return helpers


def _hand_out(work: Work[Item, Done], tasks: Sequence[Sequence[Item]]) -> list[Future[list[Done]]]:
    try:
        helpers = _helpers()
        return [helpers.submit(work, task) for task in tasks] if helpers else []
    except (OSError, NotImplementedError, BrokenExecutor):  # no processes are allowed, or one was killed
        _helpers.cache_clear()
        return []


def _finish(future: Future[list[Done]], work: Work[Item, Done], task: Sequence[Item]) -> list[Done]:
    """Never waits, since the helper may still be starting."""
    if not future.cancel() and future.done():
        with suppress(BrokenExecutor):
            return future.result()
    return work(task)
