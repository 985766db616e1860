"""Keeping a database in step with the rules that key its links."""

from ml.inputs.urls import RULES_EDITION
from ml.support.errors import InputError
from server.database.cache import content_of, publish, stamp_of
from server.database.connection import db, write_lock

_NAME = "link_rules"


def _stored_edition() -> int:
    return int(content_of(_NAME)) if stamp_of(_NAME) else 1


def follow_link_rules() -> None:
    """Call once the schema is current. Unless the rules have changed, it costs two small queries."""
    if _stored_edition() < RULES_EDITION:
        write_lock()
        if _stored_edition() < RULES_EDITION:  # another process may have been quicker
            from server.store.rekeying import rekey

            rekey()
            publish(_NAME, str(RULES_EDITION).encode())
    is_newer = _stored_edition() > RULES_EDITION
    db.session.commit()
    if is_newer:
        raise InputError("This database was made by a newer Factlight. Upgrade Factlight to open it.")
