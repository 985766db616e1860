"""Bringing a batch of an earlier release up to date, in one transaction."""

import sqlite3

import orjson

from desktop.batch import schema
from desktop.batch.rows import waiting_row
from ml.schema import display
from ml.schema.results import Result
from ml.schema.values import Ground

# Results of version 1 had no display words.
_SIGNAL_TITLES = {
    "content": "Wording",
    "local_content": "Likeness to your labels",
    "social": "Early spread",
    "sharers": "Sharers",
    "source": "Site",
    "fact_check": "Fact-check",
    "label": "Analyst's label",
}
_GROUNDS: dict[str, Ground] = {"sharers": "sharers", "social": "sharers", "source": "site"}
_NOTICEABLE = 0.25


def upgrade(database: sqlite3.Connection, version: int) -> None:
    try:
        with database:
            database.execute("BEGIN")
            database.execute(schema.THUMBNAILS)
            (_from_version_1 if version == 1 else _from_version_2)(database)
            database.execute(f"PRAGMA user_version = {schema.VERSION}")
    except (ValueError, TypeError) as error:  # a stored value is not what that release wrote
        raise sqlite3.DatabaseError from error


def _from_version_2(database: sqlite3.Connection) -> None:
    """Its results had no tone. They keep their verdicts, and get the colour that these have today."""
    for column in ("tone", "stake", "origin"):
        database.execute(f"ALTER TABLE rows ADD COLUMN {column}")
    database.create_function("tone_of", 2, display.tone, deterministic=True)
    database.execute("UPDATE rows SET tone = tone_of(status, ground)")
    tone = "(SELECT tone FROM rows WHERE rows.number = results.number)"
    database.execute(f"UPDATE results SET result = json_set(result, '$.tone', {tone})")


def _from_version_1(database: sqlite3.Connection) -> None:
    database.execute("ALTER TABLE batch ADD COLUMN state TEXT")
    database.execute("ALTER TABLE queue ADD COLUMN again INTEGER")
    labels = dict(database.execute("SELECT number, label FROM rows"))
    database.execute("DROP TABLE rows")
    for statement in schema.VIEW_TABLES:
        database.execute(statement)
    columns = orjson.loads(database.execute("SELECT extra_columns FROM batch").fetchone()[0])
    state = schema.State(needs_grouping=True).with_known_columns(columns)
    for number, label in labels.items():
        _rebuild_row(database, number, label, state)
    database.execute("UPDATE batch SET state = ?", [state.model_dump_json()])


def _rebuild_row(database: sqlite3.Connection, number: int, label: str | None, state: schema.State) -> None:
    query = """SELECT article, inputs.text, extra, result, results.text, retry
        FROM inputs LEFT JOIN results USING (number) WHERE number = ?"""
    article, text, extra, saved, text_read, retry = database.execute(query, [number]).fetchone()
    row = waiting_row(number, orjson.loads(article) | {"text": text})._replace(label=label)  # type: ignore[arg-type]
    row = schema.with_own_values(row, orjson.loads(extra), state)
    if saved:
        result = _with_words(Result.model_validate_json(saved))
        result.text = text_read
        row = schema.put_result(database, row, result, bool(retry))
    schema.put_row(database, row)


def _with_words(result: Result) -> Result:
    for signal in result.signals:
        signal.title = _SIGNAL_TITLES.get(signal.name, signal.name)
        if signal.name != "content" and abs(signal.contribution) >= _NOTICEABLE:
            signal.effect = display.effect(signal.contribution)
    if result.signals:
        result.ground = ground = _ground(result)
        result.headline = display.headline(result.verdict, ground)
        result.tone = display.tone(result.verdict, ground)
        result.strength = display.strength(result.verdict, ground, 0)
    return result


def _ground(result: Result) -> Ground:
    decided = any(
        c.match == "decides" and c.ruling in ("false", "true", "satire") for c in result.fact_checks
    )
    if decided or any(signal.name == "label" for signal in result.signals):
        return "ruling"
    way = {"likely_false": 1, "no_warning": -1}.get(result.verdict, 0)
    speaking = [s for s in result.signals if s.name in _GROUNDS and way * s.contribution >= _NOTICEABLE]
    return _GROUNDS[speaking[0].name] if speaking else "wording"
