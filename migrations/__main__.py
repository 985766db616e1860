"""Write the next migration from the changes to the models: python -m migrations "Add ratings"."""

import sys
from tempfile import TemporaryDirectory

from alembic.command import revision

from server.database.connection import db
from server.database.schema import alembic_config, revisions
from server.home import open_home
from server.settings import Settings

with TemporaryDirectory() as home, open_home(Settings.load(home=home, database_url="")).app_context():
    with db.engine.connect() as connection:
        number = f"{len(revisions()) + 1:04}"
        revision(alembic_config(connection), sys.argv[1], autogenerate=True, rev_id=number)
    db.engine.dispose()
