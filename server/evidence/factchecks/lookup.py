"""The fact-checks that name a page, and those of the claim that a text makes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Row, bindparam, select

from ml.claims.claims import Claimant, matches
from ml.claims.encoder import Encoder
from ml.claims.factchecks.published import Published, digest
from ml.claims.factchecks.ratings import ruling_of
from ml.claims.factchecks.recognised import is_fact_check
from ml.claims.index import WordIndex
from ml.claims.matches import home_of, judge_appearances, shown_together
from ml.claims.search import Search
from ml.inputs.urls import host_of, literal_keys, valid_url
from ml.schema.results import FactCheck
from server.database.connection import chunks, db
from server.database.tables.evidence import Appearance, StoredCheck
from server.evidence.downloads.editions import content_of, stamp_of
from server.evidence.factchecks.publishers import Trust
from server.evidence.factchecks.resting import KeptWhileUsed
from server.evidence.ratings import rate

INDEX, TOKENIZER, ENCODER = "word_index", "tokenizer", "encoder"
_checks = StoredCheck.__table__
_BY_ID = select(_checks).where(_checks.c.id.in_(bindparam("ids")))
_BY_PAGE = (
    select(Appearance.page, _checks)
    .join(StoredCheck, StoredCheck.key == Appearance.check_key)
    .where(Appearance.page.in_(bindparam("pages")))
    .order_by(StoredCheck.id)
)

current_encoder = KeptWhileUsed(ENCODER, lambda: Encoder(content_of(TOKENIZER), content_of(ENCODER))).current
_current_index = KeptWhileUsed(INDEX, lambda: WordIndex.from_bytes(content_of(INDEX))).current


def checks_of_links(urls: Iterable[str]) -> dict[str, list[FactCheck]]:
    """For those links that checks name as where their claim appeared, the checks, deciding ones first."""
    if stamp_of(INDEX) is None:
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
    trust, judged = Trust(), {}
    for url, source in zip(rows, rate(list(rows)) if rows else (), strict=True):
        trusted = [_shown(row, trust) for row in rows[url] if trust.allows(row)]
        others = [_shown(row, trust) for row in rows[url] if not trust.allows(row)]
        grade = source.grade if source else None
        checks = judge_appearances(url, trusted, grade, _publishes_checks(url, trust))
        judged[url] = shown_together([*checks, *others])
    return judged


def false_urls(urls: Iterable[str]) -> set[str]:
    """Those of the links that a fact-check decides as false."""
    return {url for url, checks in checks_of_links(urls).items() if checks[0].match == "decides"}


def deciding_check(url: str | None) -> FactCheck | None:
    checks = checks_of_links([url]).get(url, []) if url else []
    return next((check for check in checks if check.match == "decides"), None)


def of_claims(claimants: Sequence[Claimant]) -> list[list[FactCheck]] | None:
    """For each text, the checks to show, best first. None while no checks are imported."""
    if (index := _current_index()) is None:
        return None
    rows: dict[int, Row[Any]] = {}

    def published(ids: Collection[int]) -> dict[int, Published]:
        for chunk in chunks(ids):
            rows.update((row.id, row) for row in db.session.connection().execute(_BY_ID, {"ids": chunk}))
        return {
            key: Published(row.claim, None, row.title, row.subtitle, row.rating, None, row.url, row.date)
            for key, row in rows.items()
        }

    trust = Trust()
    found = matches(Search(index, published, current_encoder), claimants, lambda key: trust.allows(rows[key]))
    return [[_shown(rows[key], trust).model_copy(update={"match": own[key]}) for key in own] for own in found]


def _publishes_checks(url: str, trust: Trust) -> bool:
    """Such a site quotes false claims. A hoax site must not earn that excuse with a review of its own."""
    own = select(_checks).where(StoredCheck.home == home_of(url))
    row = db.session.execute(own.order_by(StoredCheck.feed_run.is_not(None)).limit(1)).first()
    return is_fact_check(url) or (row is not None and trust.allows(row))


def _shown(row: Row[Any], trust: Trust) -> FactCheck:
    # Anyone can call themselves Snopes, so an unrecognised publisher goes by its address.
    publisher = row.publisher if trust.allows(row) else row.url and host_of(row.url)
    return FactCheck(
        id=row.given_id or row.key,
        claim=row.claim,
        rating=row.rating,
        ruling=ruling_of(row.rating),
        publisher=publisher,
        url=row.url,
        date=row.date,
    )


naming = checks_of_links
