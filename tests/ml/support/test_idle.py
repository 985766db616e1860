from threading import Event

import pytest

from ml.support.idle import HeldWhileUsed


def test_a_value_that_loads_in_the_background_is_loaded_once():
    started, may_finish, loads = Event(), Event(), []

    def load():
        started.set()
        may_finish.wait(10)
        loads.append("model")
        return loads

    held = HeldWhileUsed(load)
    held.load_in_background()
    assert started.wait(10)
    held.load_in_background()
    may_finish.set()
    assert held.get() == ["model"]


@pytest.mark.filterwarnings("error")
def test_a_failure_in_the_background_is_raised_to_whoever_needs_the_value():
    def load():
        raise OSError("damaged file")

    held = HeldWhileUsed(load)
    held.load_in_background()
    with pytest.raises(OSError, match="damaged file"):
        held.get()
