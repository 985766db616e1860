"""A standing ruling is stored as a fact-check, so every check finds it like any other."""

from ml.claims.factchecks.published import Published
from ml.schema.desk import RATING_NAMES
from server.database.tables.desk import StoredRuling
from server.desk import publishing
from server.desk.claim_review import identifier, iso_time
from server.evidence.factchecks.importing import save_check, withdraw_check


def store(ruling: StoredRuling) -> None:
    """Call it under the write lock. It commits, so a ruling and its fact-check change together."""
    version = ruling.current
    check = Published(
        version.claim,
        id=identifier(ruling),
        explanation=version.why,
        rating=RATING_NAMES[version.rating],
        publisher=publishing.current().publisher,
        url=publishing.public_link(ruling),
        date=iso_time(ruling.versions[0].at)[:10],
    )
    if version.withdrawn:
        withdraw_check(check.key)
    else:
        save_check(check)
