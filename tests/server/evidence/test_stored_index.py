import pytest

from ml.claims.text_index import Entry
from server.database.cache import publish, stamp_of
from server.database.connection import db
from server.database.tables.evidence import StoredCheck
from server.evidence import check_index, stored_index
from server.evidence.stored_index import StoredIndex

THINGS = ("anchor", "barrel", "candle", "dragon", "engine", "falcon", "garden")


def found(index, text):
    return [hit.id for hit in index.current().search([text], None, 3)[0]]


def test_another_process_sees_each_change_at_once(app, monkeypatch):
    for name, size in (("SEGMENT_SIZE", 3), ("_STEP", 2), ("_SAVED_EVERY", 2)):
        monkeypatch.setattr(stored_index, name, size)
    writer, reader = StoredIndex("things"), StoredIndex("things")
    with app.app_context():
        assert reader.current() is None
        writer.update(Entry(*numbered) for numbered in enumerate(THINGS))
        assert [found(reader, thing) for thing in THINGS] == [[number] for number in range(len(THINGS))]
        writer.update([Entry(1, "harbour")])
        writer.remove([2])
        assert [found(reader, thing) for thing in ("barrel", "harbour", "candle")] == [[], [1], []]
        writer.update([Entry(0, "anchor")], remove_others=True)
        assert reader.counts() == (1, 0) and StoredIndex("others").current() is None


def test_only_what_changed_is_embedded_and_an_interrupted_update_keeps_its_work(
    claim_models, app, monkeypatch
):
    monkeypatch.setattr(stored_index, "_STEP", 2)
    monkeypatch.setattr(stored_index, "_SAVED_EVERY", 2)
    index, entries, steps = StoredIndex("things"), [Entry(*numbered) for numbered in enumerate(THINGS)], []

    def interrupt(done):
        if done > 0.5:
            raise KeyboardInterrupt

    with app.app_context():
        index.update(entries, embed=False)
        with pytest.raises(KeyboardInterrupt):
            index.update(entries, interrupt)
        assert index.counts() == (7, 4)
        index.update(entries, steps.append)
        index.update(entries, steps.append)
        assert index.counts() == (7, 7) and len(steps) == 2


def test_checks_that_an_earlier_release_stored_are_indexed_again(claim_models, make_app):
    with make_app().app_context():
        db.session.add(
            StoredCheck(key="k", claim="Drinking boiled garlic water cures influenza", rating="False")
        )
        for name in ("word_index", "tokenizer", "encoder"):
            publish(name, b"of version 0.2.0")
        db.session.commit()
    app = make_app()
    reworded = {"text": "Drink boiled garlic water and your influenza is cured"}
    assert app.test_client().post("/api/v1/check", json=reworded).json["verdict"] == "likely_false"
    with app.app_context():
        assert stamp_of("encoder") is None and not check_index.is_whole()
        check_index.index_all_checks(lambda done, text: None)
        assert check_index.is_whole()
