"""Re-keying what is stored when the rules for links have changed. No label or engagement is lost."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import orjson
from sqlalchemy import delete, exists, func, select, update

from ml.claims.factchecks.published import digest as page_digest
from ml.claims.matches import home_of, page_of
from ml.inputs.urls import site_of, url_key, valid_url
from ml.inputs.urls.former import former_key
from ml.sites.places import section_key
from ml.sites.publishers import PUBLISHERS
from ml.support.errors import InputError
from server.database.connection import Base, chunks, db, insert_new
from server.database.tables.articles import Article, SiteRecord
from server.database.tables.evidence import Appearance, SiteOverride, StoredCheck
from server.discovery import modules
from server.evidence.downloads.editions import content_of, publish, stamp_of
from server.evidence.ratings.lookup import RATINGS
from server.store import rulings, tallies
from server.store.keys import digest, link_key, story_key

Value = TypeVar("Value")


def rekey() -> None:
    """The caller holds the write lock and commits, so an interrupted run changes nothing."""
    columns = (
        Article.id,
        Article.key,
        Article.corpus,
        Article.link,
        Article.story,
        Article.site,
        Article.url,
    )
    stored = db.session.execute(select(*columns).where(Article.url.is_not(None)).order_by(Article.id))
    articles = [article for article in stored if valid_url(article.url)]
    _rekey_ratings()
    _rekey_fact_checks(article.url for article in articles)
    _rekey_articles(articles)
    if articles:
        # A wrapped link now has its story's site and rating, so every standing is worked out afresh.
        tallies.mark_sharers_stale(article.id for article in articles)
        db.session.execute(delete(SiteRecord))
        db.session.execute(update(Article).values(label=None, ground=None, grade=None))
        rulings.refresh(db.session.scalars(select(Article.id)).all())


def _rekey_articles(articles: Sequence[Any]) -> None:
    by_link = defaultdict(list)
    for article in articles:
        by_link[link_key(article.url)].append(article)
    changes = []
    for link, rows in by_link.items():
        in_corpora = [row for row in rows if row.corpus is not None]
        own = [row for row in rows if row.corpus is None]
        for duplicate in own[1:]:
            _merge(duplicate.id, into=own[0].id)
        for row in in_corpora + own[:1]:
            # A link's own article joins the story of any corpus row with that link.
            story = _story(row if row.corpus is not None else (in_corpora or own)[0])
            key = row.key if row.corpus is not None else link
            new = {"key": key, "link": link, "story": story, "site": site_of(row.url)}
            if any(getattr(row, name) != value for name, value in new.items()):
                changes.append({"id": row.id, **new})
    for chunk in chunks(changes):  # keys are unique, and one article may be taking another's old key
        db.session.execute(
            update(Article), [{"id": row["id"], "key": f"moving {row['id']}"} for row in chunk]
        )
    for chunk in chunks(changes):
        db.session.execute(update(Article), chunk)


def _story(article: Any) -> str:
    """A story that its corpus named keeps that name; one named after its link follows the link."""
    named_after_link = article.link in (digest(article.story)[:32], article.story[:32])
    return story_key(url_key(article.url)) if named_after_link else str(article.story)


def _merge(duplicate: int, into: int) -> None:
    """Move every row that refers to an article. Labels keep their order, so the latest one still counts."""
    modules("server.database.tables")
    for table in Base.metadata.sorted_tables:
        for reference in table.foreign_keys:
            if reference.target_fullname != "articles.id":
                continue
            column, twin = reference.parent, table.alias()
            moving = [column == duplicate]
            if column.primary_key:  # a row that both articles have is kept once
                same = (twin.c[part.name] == part for part in table.primary_key if part is not column)
                moving.append(~exists().where(twin.c[column.name] == into, *same))
            db.session.execute(update(table).where(*moving).values({column: into}))
            db.session.execute(delete(table).where(column == duplicate))
    for wording in (Article.title, Article.text):
        of_both = select(wording).where(Article.id.in_((duplicate, into)), wording.is_not(None))
        fuller = db.session.scalar(of_both.order_by(func.length(wording).desc()).limit(1))
        db.session.execute(update(Article).filter_by(id=into).values({wording: fuller}))
    db.session.execute(delete(Article).filter_by(id=duplicate))


def _rekey_ratings() -> None:
    lists = {name: orjson.loads(content_of(name)) for name in PUBLISHERS if stamp_of(name)}
    for name, entries in lists.items():
        # As on import, example.com outranks m.example.com.
        publish(name, orjson.dumps(_by_new_key({key: entries[key] for key in sorted(entries, key=len)})))
    latest_first = select(SiteOverride.__table__).order_by(SiteOverride.date.desc(), SiteOverride.site)
    overrides = _by_new_key({row.site: row._asdict() for row in db.session.execute(latest_first)})
    db.session.execute(delete(SiteOverride))
    insert_new(SiteOverride, [row | {"site": site} for site, row in overrides.items()])
    if lists or overrides:
        publish(RATINGS)


def _by_new_key(sections: Mapping[str, Value]) -> dict[str, Value]:
    """Where two keys merge, the first one wins."""
    rekeyed: dict[str, Value] = {}
    for key, value in sections.items():
        try:
            rekeyed.setdefault(section_key(key), value)
        except InputError:
            rekeyed.setdefault(key, value)
    return rekeyed


def _rekey_fact_checks(known_links: Iterable[str]) -> None:
    checks = db.session.execute(select(StoredCheck.id, StoredCheck.url, StoredCheck.home)).all()
    homes = ((check, home_of(check.url)) for check in checks if valid_url(check.url))
    for changes in chunks({"id": check.id, "home": home} for check, home in homes if home != check.home):
        db.session.execute(update(StoredCheck), changes)

    # The first release kept only a digest of each page, so only pages whose links we know can move.
    pages = {page_digest(key): page_of(url) for url in known_links if (key := former_key(url))}
    for moved in chunks(old for old, new in pages.items() if old != new):
        rows = db.session.execute(select(Appearance.__table__).where(Appearance.page.in_(moved))).all()
        insert_new(Appearance, [row._asdict() | {"page": pages[row.page]} for row in rows])
