import os
import signal
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import loky
import pytest

from ml.support.parallel import MAX_HELPERS, WORTH_SHARING, on_every_core
from ml.text.batches import shipped_model
from ml.text.model import TextModel
from tests.live import wait_for
from tests.ml.text.articles import RANT, REPORT, SATIRE

pytestmark = pytest.mark.skipif(loky.cpu_count() < 2, reason="there is no core to share with")


def with_process(numbers):
    sleep(0.01)
    return [(number, os.getpid()) for number in numbers]


def helpers_of_a_batch():
    with ThreadPoolExecutor(1) as new_thread:
        done = list(new_thread.submit(on_every_core, with_process, range(WORTH_SHARING), 2).result())
    assert [number for number, _ in done] == list(range(WORTH_SHARING))
    return {process for _, process in done} - {os.getpid()}


def test_threads_share_their_helpers_and_a_killed_one_is_replaced():
    first = wait_for(helpers_of_a_batch)
    seen = first.union(*(helpers_of_a_batch() for _ in range(3)))
    assert len(seen) <= min(loky.cpu_count() - 1, MAX_HELPERS)
    os.kill(min(first), signal.SIGTERM)
    assert wait_for(lambda: helpers_of_a_batch() - seen)


def test_running_helpers_also_take_part_in_a_small_batch():
    wait_for(helpers_of_a_batch)
    assert wait_for(lambda: {pid for _, pid in on_every_core(with_process, range(20), 2)} - {os.getpid()}, 5)


def test_texts_get_the_same_scores_on_any_core():
    articles = [REPORT, RANT, SATIRE] * 400
    assert list(shipped_model().score(articles)) == TextModel.load().score(articles[:3]) * 400
