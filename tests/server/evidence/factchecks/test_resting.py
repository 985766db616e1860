from threading import Event
from weakref import finalize

from server.evidence.downloads.editions import publish
from server.evidence.factchecks import resting


def test_it_is_let_go_when_idle_and_loaded_again_when_wanted(app, monkeypatch):
    monkeypatch.setattr(resting, "IDLE_SECONDS", 0.3)
    kept, released = resting.KeptWhileUsed("thing", set), Event()
    with app.app_context():
        publish("thing")
        finalize(kept.current(), released.set)
        assert released.wait(10)
        assert kept.current() == set()
