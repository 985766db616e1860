import pytest
from alembic.command import check
from flask import Flask
from sqlalchemy import MetaData, text

from ml.support.errors import InputError
from server.database.connection import connect, db
from server.database.schema import alembic_config, migrate, revisions
from server.home import open_home
from server.settings import Settings
from server.store.keys import digest, link_key

LINK = link_key("https://news.test/a")
FIRST_VERSION_ROWS = {
    "accounts": {"key": "x:1", "handle": "Someone"},
    "handles": {"alias": "x:someone", "account": "x:1", "seen_at": 5},
    "articles": {
        "id": 1,
        "key": LINK,
        "link": LINK,
        "story": "s",
        "label": "fake",
        "ground": "analyst",
        "text": "é",
    },
    "engagements": {"article_id": 1, "account": "x:1", "kind": "post", "post_id": "7"},
    "labels": {"id": 1, "article_id": 1, "label": "fake", "set_by": "Ana", "set_at": 5},
    "tokens": {"id": 1, "name": "Ana", "role": "analyst", "digest": digest("secret"), "created_at": 5},
}


def test_the_migrations_build_what_the_models_describe(app):
    with app.app_context(), db.engine.connect() as connection:
        assert check(alembic_config(connection)) is None


def test_sqlite_finds_an_account_without_a_second_search():
    with open_home(Settings.load()).app_context():
        [step] = db.session.execute(text("EXPLAIN QUERY PLAN SELECT * FROM accounts WHERE key = 'x:1'"))
        assert "USING PRIMARY KEY" in step.detail
        db.session.close()
        db.engine.dispose()


def test_a_database_made_by_the_first_migration_upgrades_whole(make_app):
    settings, old, tables = Settings.load(), Flask("old"), MetaData()
    settings.home.mkdir()
    connect(old, settings)
    with old.app_context():
        migrate(revisions()[0])
        tables.reflect(db.engine)
        for name, row in FIRST_VERSION_ROWS.items():
            db.session.execute(tables.tables[name].insert(), row)
        db.session.commit()
        before = [db.session.execute(tables.tables[name].select()).all() for name in FIRST_VERSION_ROWS]
        db.session.close()
        db.engine.dispose()

    app = make_app()
    with app.app_context():
        assert (
            db.session.scalar(text("SELECT version_num FROM alembic_version"))
            == revisions()[-1]
            != revisions()[0]
        )
        assert [
            db.session.execute(tables.tables[name].select()).all() for name in FIRST_VERSION_ROWS
        ] == before
    client, headers = app.test_client(), {"Authorization": "Bearer secret"}
    [link] = client.post("/api/v1/links/lookup", json={"urls": ["news.test/a"]}, headers=headers).json[
        "results"
    ]
    [account] = client.post("/api/v1/accounts/lookup", json={"accounts": ["x:@someone"]}).json["results"]
    assert (link["verdict"], account["fake_points"]) == ("likely_false", 0.1)


def test_a_newer_database_is_left_alone(app, make_app):
    with app.app_context():
        db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        db.session.commit()
    with pytest.raises(InputError, match="newer Factlight"):
        make_app()
