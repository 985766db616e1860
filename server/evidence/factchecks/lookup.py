"""The fact-checks that name a page, and those of the claim that a text makes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

from sqlalchemy import Row, bindparam, select

from ml.claims.evidence import ClaimMatch
from ml.claims.factchecks.appearances import home_of, judge_appearances, shown_together
from ml.claims.factchecks.published import Published, digest
from ml.claims.factchecks.recognised import is_fact_check
from ml.claims.matching import match_claims
from ml.claims.queries import CheckedText
from ml.claims.search import Checks
from ml.inputs.urls import literal_keys, valid_url
from ml.schema.results import FactCheck
from server.database.connection import chunks, db
from server.database.tables.evidence import Appearance, StoredCheck
from server.evidence.check_index import INDEX
from server.evidence.claim_models import current_models
from server.evidence.factchecks.publishers import Trust
from server.evidence.factchecks.stored import CheckReader
from server.evidence.ratings import rate

_checks = StoredCheck.__table__
_BY_ID = select(_checks).where(_checks.c.id.in_(bindparam("ids")))
_BY_PAGE = (
    select(Appearance.page, _checks)
    .join(StoredCheck, StoredCheck.key == Appearance.check_key)
    .where(Appearance.page.in_(bindparam("pages")))
    .order_by(StoredCheck.id)
)

_ANY_APPEARANCE = select(Appearance.page).limit(1)


def checks_of_links(urls: Iterable[str]) -> dict[str, list[FactCheck]]:
    """For those links that checks name as where their claim appeared, the checks, deciding ones first."""
    if db.session.connection().scalar(_ANY_APPEARANCE) is None:
        return {}
    links = defaultdict(set)
    for url in filter(valid_url, urls):
        for key in literal_keys(url):
            links[digest(key)].add(url)
    rows = defaultdict(list)
    for chunk in chunks(links):
        for row in db.session.connection().execute(_BY_PAGE, {"pages": chunk}):
            for url in links[row.page]:
                rows[url].append(row)
    reader, judged = CheckReader(), {}
    for url, source in zip(rows, rate(list(rows)) if rows else (), strict=True):
        trusted = [reader.shown(row) for row in rows[url] if reader.allows(row)]
        others = [reader.shown(row) for row in rows[url] if not reader.allows(row)]
        grade = source.grade if source else None
        checks = judge_appearances(url, trusted, grade, _publishes_checks(url, reader))
        judged[url] = shown_together([*checks, *others])
    return judged


def false_urls(urls: Iterable[str]) -> set[str]:
    """Those of the links that a fact-check decides as false."""
    return {url for url, checks in checks_of_links(urls).items() if checks[0].match == "decides"}


def deciding_check(url: str | None) -> FactCheck | None:
    checks = checks_of_links([url]).get(url, []) if url else []
    return next((check for check in checks if check.match == "decides"), None)


def matches_of(
    texts: Sequence[CheckedText],
) -> tuple[Literal["meaning", "words"] | None, list[list[ClaimMatch]]]:
    """How the checks were searched, or None while there are none, and each text's matches, best first."""
    if (index := INDEX.current()) is None:
        return None, [[] for _ in texts]
    reader, models = CheckReader(), current_models()
    rows: dict[int, Row[Any]] = {}

    def published(ids: Collection[int]) -> dict[int, Published]:
        for chunk in chunks(ids):
            rows.update((row.id, row) for row in db.session.connection().execute(_BY_ID, {"ids": chunk}))
        return {key: reader.published(rows[key]) for key in ids if key in rows}

    def describe(key: int) -> tuple[FactCheck, bool]:
        return reader.shown(rows[key]), reader.allows(rows[key])

    return "meaning" if models else "words", match_claims(Checks(index, published, models), texts, describe)


def _publishes_checks(url: str, trust: Trust) -> bool:
    """Such a site quotes false claims. A hoax site must not earn that excuse with a review of its own."""
    own = select(_checks).where(StoredCheck.home == home_of(url))
    row = db.session.execute(own.order_by(StoredCheck.feed_run.is_not(None)).limit(1)).first()
    return is_fact_check(url) or (row is not None and trust.allows(row))
