"""Re-keying what is stored when the rules for links have changed. No label or engagement is lost."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from time import time
from typing import Any, TypeVar

import orjson
from sqlalchemy import Table, delete, exists, func, select, update

from ml.claims.factchecks.appearances import home_of, page_of
from ml.claims.factchecks.published import digest as page_digest
from ml.inputs.urls import literal_keys, site_of, url_key, valid_url
from ml.sites.places import section_key
from ml.sites.publishers import PUBLISHERS
from ml.support.errors import InputError
from server.database.cache import content_of, publish, stamp_of
from server.database.connection import Base, chunks, db, insert_new
from server.database.tables.accounts import SeenLink
from server.database.tables.articles import Article, SiteRecord
from server.database.tables.evidence import Appearance, SiteOverride, StoredCheck
from server.database.tables.watch import WatchLink
from server.discovery import modules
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
    _rekey_seen_links()
    _rekey_watch()
    if articles:
        # A wrapped link now has its story's site and rating, so every label and grade is derived again.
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
            _merge_articles(duplicate.id, into=own[0].id)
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


def _move_references(target: str, duplicate: object, into: object) -> None:
    """Point every row of any table that refers to one value of the `target` column at another."""
    modules("server.database.tables")
    for table in Base.metadata.sorted_tables:
        for reference in table.foreign_keys:
            if reference.target_fullname != target:
                continue
            column, twin = reference.parent, table.alias()
            moving = [column == duplicate]
            if column.primary_key:  # a row that both have is kept once
                same = (twin.c[part.name] == part for part in table.primary_key if part is not column)
                moving.append(~exists().where(twin.c[column.name] == into, *same))
            db.session.execute(update(table).where(*moving).values({column: into}))
            db.session.execute(delete(table).where(column == duplicate))


def _merge_articles(duplicate: int, into: int) -> None:
    """Labels keep their order, so the latest one still counts."""
    _move_references("articles.id", duplicate, into)
    for wording in (Article.title, Article.text):
        of_both = select(wording).where(Article.id.in_((duplicate, into)), wording.is_not(None))
        fuller = db.session.scalar(of_both.order_by(func.length(wording).desc()).limit(1))
        db.session.execute(update(Article).filter_by(id=into).values({wording: fuller}))
    db.session.execute(delete(Article).filter_by(id=duplicate))


def _rekey_seen_links() -> None:
    stored = select(SeenLink.id, SeenLink.url, SeenLink.link, SeenLink.site).execution_options(
        yield_per=20_000
    )
    changes = [
        {"id": row.id, "link": link_key(row.url), "site": site_of(row.url)}
        for row in db.session.execute(stored)
        if valid_url(row.url) and (row.link, row.site) != (link_key(row.url), site_of(row.url))
    ]
    for chunk in chunks(changes):
        db.session.execute(update(SeenLink), chunk)


def _rekey_watch() -> None:
    stored = select(WatchLink.key, WatchLink.url).order_by(WatchLink.is_story.desc(), WatchLink.first_at)
    rows = db.session.execute(stored.execution_options(yield_per=20_000))
    moves = {key: link_key(url) for key, url in rows if url and valid_url(url) and key != link_key(url)}
    for old, new in moves.items():
        _move_watch_link(old, new)
    redirects = select(WatchLink.key, WatchLink.moved_to).where(WatchLink.moved_to.is_not(None))
    for key, target in db.session.execute(redirects).all():
        if target in moves:
            db.session.execute(update(WatchLink).filter_by(key=key).values(moved_to=moves[target]))


def _move_watch_link(old: str, new: str) -> None:
    """Two spellings that are now one link add up their posts, and a story is checked again with them all."""
    table: Table = Base.metadata.tables[WatchLink.__tablename__]
    found = {row.key: row for row in db.session.execute(select(table).where(table.c.key.in_((old, new))))}
    moving, staying = found[old], found.get(new)
    if staying is None or staying.moved_to == old:
        db.session.execute(delete(table).filter_by(key=new))
        insert_new(WatchLink, [moving._asdict() | {"key": new}])
    else:
        is_story = staying.is_story or moving.is_story
        merged = {name: value for name, value in moving._asdict().items() if getattr(staying, name) is None}
        merged |= {
            "moved_to": staying.moved_to,
            "first_at": min(staying.first_at, moving.first_at),
            "last_at": max(staying.last_at, moving.last_at),
            "posts": staying.posts + moving.posts,
            "reposts": staying.reposts + moving.reposts,
            "full": staying.full or moving.full,
            "is_story": is_story,
            "due_at": time() if is_story else None,
        }
        db.session.execute(update(table).filter_by(key=new).values(merged))
    _move_references("watch_links.key", old, new)
    db.session.execute(delete(table).filter_by(key=old))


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

    # Only a digest of each page is stored, so only pages whose links we know can move.
    pages = {page_digest(key): page_of(url) for url in known_links for key in literal_keys(url)}
    for moved in chunks(old for old, new in pages.items() if old != new):
        rows = db.session.execute(select(Appearance.__table__).where(Appearance.page.in_(moved))).all()
        insert_new(Appearance, [row._asdict() | {"page": pages[row.page]} for row in rows])
