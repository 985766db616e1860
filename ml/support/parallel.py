"""Working through a batch on every core."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, suppress
from functools import cache
from itertools import chain
from math import inf
from time import monotonic
from typing import Any, TypeVar

WORTH_SHARING = 60  # pages or texts; fewer are done sooner than another process starts
MAX_HELPERS = 7
IDLE_SECONDS = 10  # then a helper exits, and gives its memory back
_OBJECTS_PER_COLLECTION = 20_000
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

Item = TypeVar("Item")
Done = TypeVar("Done")
Work = Callable[[Sequence[Item]], list[Done]]

_last_handed_out = -inf


def on_every_core(work: Work[Item, Done], items: Sequence[Item], per_task: int) -> Iterator[Done]:
    """Helper processes, which import `work`, start on the front of the batch at once.

    This process is free until it asks for the first result, and then works from the back.
    """
    tasks = [items[at : at + per_task] for at in range(0, len(items), per_task)]
    helpers_are_running = monotonic() - _last_handed_out < IDLE_SECONDS
    is_shared = len(tasks) > 1 if helpers_are_running else len(items) >= WORTH_SHARING
    handed_out = _hand_out(work, tasks) if is_shared else []

    def results() -> Iterator[Done]:
        done = [
            _finish(future, work, task) for future, task in zip(handed_out[::-1], tasks[::-1], strict=True)
        ]
        yield from chain(*reversed(done))

    return results() if handed_out else iter(work(items))


def one_blas_thread() -> AbstractContextManager[object]:
    """NumPy's extra threads spin for a while after each product, on the cores that the helpers need."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    return ThreadpoolController()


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
    helpers: Executor = loky.ProcessPoolExecutor(
        count, timeout=IDLE_SECONDS, initializer=collect_less_often, env=_ONE_THREAD
    )
    return helpers


def _hand_out(work: Work[Item, Done], tasks: Sequence[Sequence[Item]]) -> list[Future[list[Done]]]:
    global _last_handed_out
    _last_handed_out = monotonic()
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
