"""The fact-checks that name a page, and those that are near its headline."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from sqlalchemy import Row, bindparam, select

from ml.factchecks.matches import home_of, judge_appearances, page_of
from ml.factchecks.published import gist
from ml.factchecks.rulings import ruling_of
from ml.records import FactCheck
from ml.urls import valid_url
from server.database.connection import chunks, db
from server.database.tables.evidence import Appearance, StoredCheck
from server.evidence.downloads.editions import Kept, content_of, stamp_of
from server.evidence.ratings import rate

if TYPE_CHECKING:
    from ml.factchecks.encoder import Encoder
    from ml.factchecks.search import Search

INDEX, TOKENIZER, ENCODER = "word_index", "tokenizer", "encoder"
SHOWN = 5
_checks = StoredCheck.__table__
_BY_ID = select(_checks).where(_checks.c.id.in_(bindparam("ids")))


def find(items: Sequence[tuple[str | None, str]]) -> list[list[FactCheck]]:
    """For each (link, headline or post), the checks to show, best first."""
    if stamp_of(INDEX) is None:
        return [[] for _ in items]
    named = _naming(url for url, _ in items if url)
    related = _related([text for _, text in items])
    found = []
    for (url, _), near in zip(items, related, strict=True):
        distinct: dict[tuple[str | None, str], FactCheck] = {}
        for check in named.get(url or "", []) + near:
            distinct.setdefault((check.url or check.id, check.claim), check)
        found.append(list(distinct.values())[:SHOWN])
    return found


def false_urls(urls: Iterable[str]) -> set[str]:
    """Those of the links that a fact-check decides as false."""
    if stamp_of(INDEX) is None:
        return set()
    return {url for url, checks in _naming(urls).items() if checks[0].match == "decides"}


def _naming(urls: Iterable[str]) -> dict[str, list[FactCheck]]:
    pages = {url: page_of(url) for url in urls if valid_url(url)}
    checks = defaultdict(list)
    joined = select(Appearance.page, _checks).join(StoredCheck, StoredCheck.key == Appearance.check_key)
    for chunk in chunks(set(pages.values())):
        for row in db.session.execute(joined.where(Appearance.page.in_(chunk)).order_by(StoredCheck.id)):
            checks[row.page].append(_shown(row))
    judged = {}
    named = [url for url, page in pages.items() if page in checks]
    for url, source in zip(named, rate(named) if named else (), strict=True):
        publishes_checks = select(StoredCheck.id).where(StoredCheck.home == home_of(url)).exists()
        is_fact_checkers = bool(db.session.scalar(select(publishes_checks)))
        grade = source.grade if source else None
        judged[url] = judge_appearances(url, checks[pages[url]], grade, is_fact_checkers)
    return judged


def _related(texts: Sequence[str]) -> list[list[FactCheck]]:
    search = current_search() if any(texts) else None
    if search is None:
        return [[] for _ in texts]
    rankings = search.related(texts)
    checks = {row.id: _shown(row) for row in _rows(set().union(*rankings))}
    return [[checks[key] for key in ranking if key in checks] for ranking in rankings]


def _rows(ids: Collection[int]) -> Iterator[Row[Any]]:
    for chunk in chunks(ids):
        yield from db.session.connection().execute(_BY_ID, {"ids": chunk})


def _shown(row: Row[Any]) -> FactCheck:
    return FactCheck(
        id=row.given_id or row.key,
        claim=row.claim,
        rating=row.rating,
        ruling=ruling_of(row.rating),
        publisher=row.publisher,
        url=row.url,
        date=row.date,
    )


def _load_search() -> "Search":
    from ml.factchecks.index import WordIndex
    from ml.factchecks.search import Search

    return Search(
        WordIndex.from_bytes(content_of(INDEX)),
        gists=lambda ids: {row.id: gist(row.claim, row.title) for row in _rows(ids)},
        encoder=_encoder.current,
    )


def _load_encoder() -> "Encoder":
    from ml.factchecks.encoder import Encoder

    return Encoder(content_of(TOKENIZER), content_of(ENCODER))


_encoder = Kept(ENCODER, _load_encoder)
current_search = Kept(INDEX, _load_search).current
