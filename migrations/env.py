from alembic import context

from server.database.connection import Base
from server.discovery import modules

modules("server.database.tables")
context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    include_name=lambda name, kind, _parents: not (kind == "table" and str(name).startswith("huey_")),
)
context.run_migrations()
