"""Opening the home folder and its database, for the server and every command alike."""

from flask import Flask

from ml.support.errors import InputError
from server.database.cache import stamp_of
from server.database.connection import connect, db
from server.database.schema import migrate
from server.settings import Settings
from server.store.link_rules import follow_link_rules


def open_home(settings: Settings, app: Flask | None = None) -> Flask:
    """Commands get a bare app, which starts faster than one with routes."""
    app = app or Flask("server")
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The data folder {settings.home} cannot be made: {error.strerror}.") from None
    with attach(settings, app).app_context():
        migrate()
        follow_link_rules()
        if stamp_of("word_index"):  # left by an earlier release
            from server.evidence.check_index import replace_earlier_index  # slow to import

            replace_earlier_index()
        db.session.commit()
    return app


def attach(settings: Settings, app: Flask) -> Flask:
    """Gives the app its settings and its database, and creates or changes nothing."""
    app.config["SETTINGS"] = settings
    connect(app, settings)
    return app
