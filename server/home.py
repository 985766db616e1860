"""Opening the home folder and its database, for the server and every command alike."""

from flask import Flask

from server.database.connection import connect
from server.database.schema import migrate
from server.settings import Settings


def open_home(settings: Settings, app: Flask | None = None) -> Flask:
    """Commands get a bare app, which starts faster than one with routes."""
    app = app or Flask("server")
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    app.config["SETTINGS"] = settings
    connect(app, settings)
    with app.app_context():
        migrate()
    return app
