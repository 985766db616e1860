"""The name that rulings appear under, their addresses, and whether anyone may read them."""

import re

from ml.schema.desk import Publishing
from server.database.connection import db
from server.database.tables.desk import DeskPublishing, StoredRuling
from server.settings import current_settings

DEFAULT = Publishing(publisher="Fact-check Desk", feed=False)


def current() -> Publishing:
    stored = db.session.get(DeskPublishing, 1)
    return Publishing.model_validate(stored, from_attributes=True) if stored else DEFAULT


def save(publishing: Publishing) -> None:
    publisher = printable(publishing.publisher) or DEFAULT.publisher
    db.session.merge(DeskPublishing(id=1, publisher=publisher, feed=publishing.feed))
    db.session.flush()


def printable(line: str) -> str:
    """On one line, and without the control characters that a feed's XML cannot hold."""
    return " ".join(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", line).split())


def server_address() -> str:
    settings = current_settings()
    return str(settings.public_url or f"http://127.0.0.1:{settings.port}").rstrip("/")


def path_of(ruling: StoredRuling) -> str:
    return f"/rulings/{ruling.id}"


def public_link(ruling: StoredRuling) -> str | None:
    """Where a stranger can read it, if anywhere."""
    is_public = current().feed and current_settings().public_url
    return ruling.current.article_url or (server_address() + path_of(ruling) if is_public else None)
