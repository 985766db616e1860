"""Record what a model version was fitted on. Earlier versions are of format 1, and get refitted."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("model_versions", sa.Column("format", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("model_versions", sa.Column("text_model", sa.String(), nullable=True))
    op.add_column("model_versions", sa.Column("refitted_for", sa.String(), nullable=True))
