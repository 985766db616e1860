"""What each stored article counts as, from labels, fact-checks and ratings; tallies follow from it."""

from collections import Counter
from collections.abc import Collection, Iterable

from sqlalchemy import delete, func, or_, select, update

from server.database.connection import chunks, db, insert_new, write_lock
from server.database.tables.articles import Article, Engagement, SiteRecord
from server.database.tables.labels import LabelEntry, LabelImport
from server.database.tables.watch import Staleness, WatchPost, WatchStory
from server.evidence import copy_index, factchecks, ratings
from server.store import tallies

COUNTING = (
    select(LabelEntry.label)
    .join(Article)
    .outerjoin(LabelImport)
    .where(LabelEntry.withdrawn_at.is_(None), or_(LabelImport.id.is_(None), LabelImport.state == "active"))
    .order_by(LabelEntry.id)
)


def refresh(article_ids: Iterable[int]) -> None:
    """Call after changing anything that these articles' standing rests on."""
    write_lock()
    db.session.flush()
    for chunk in chunks(article_ids, 1_000):
        same_link = Article.link.in_(select(Article.link).where(Article.id.in_(chunk)).scalar_subquery())
        _refresh({*chunk, *db.session.scalars(select(Article.id).where(same_link))})


def refresh_all() -> None:
    """After ratings or fact-checks changed. Commits as it goes."""
    for chunk in chunks(db.session.scalars(select(Article.id)).all(), 1_000):
        refresh(chunk)
        db.session.commit()
    tallies.recount()


def _refresh(ids: Collection[int]) -> None:
    columns = (
        Article.id,
        Article.link,
        Article.url,
        Article.site,
        Article.label,
        Article.ground,
        Article.grade,
    )
    articles = db.session.execute(select(*columns).where(Article.id.in_(ids))).all()
    entries = db.session.execute(
        COUNTING.add_columns(Article.id, Article.link, Article.corpus).where(Article.id.in_(ids))
    ).all()
    by_corpus = {e.id: e.label for e in entries if e.corpus is not None}
    by_analyst = {e.link or e.id: e.label for e in entries if e.corpus is None}
    urls = list({a.url for a in articles if a.url})
    grades = {url: source and source.grade for url, source in zip(urls, ratings.rate(urls), strict=True)}
    ruled_false = factchecks.false_urls(urls)

    changes, sites, ruled, relabelled = [], set(), [], []
    for article in articles:
        # An analyst's word holds for every row with that link, so one story never counts both ways.
        grounds = (
            (by_analyst.get(article.link or article.id), "analyst"),
            (by_corpus.get(article.id), "corpus"),
            ("fake" if article.url in ruled_false else None, "fact_check"),
        )
        label, ground = next((pair for pair in grounds if pair[0]), (None, None))
        if ground == "analyst" or (label == "fake" and article.url in ruled_false):
            ruled.append(article.id)
        grade = grades.get(article.url)
        if (label, ground, grade) != (article.label, article.ground, article.grade):
            changes.append({"id": article.id, "label": label, "ground": ground, "grade": grade})
            sites.add(article.site)
        if (label, ground) != (article.label, article.ground):
            relabelled.append(article.id)
    copy_index.reindex(ids, ruled)
    if changes:
        db.session.execute(update(Article), changes)
        tallies.mark_sharers_stale(change["id"] for change in changes)
        _recount_sites(sites - {None})
    if relabelled and db.session.scalar(select(WatchStory.link).limit(1)):
        _mark_watched_stories_stale(relabelled)


def _mark_watched_stories_stale(article_ids: Collection[int]) -> None:
    """Watch stores its results, and a label bears on its own story and on all that its sharers posted."""
    sharers = select(Engagement.account).where(Engagement.article_id.in_(article_ids))
    for keys, staleness in (
        (select(WatchPost.link).where(WatchPost.account.in_(sharers)), Staleness.SHARERS),
        (select(Article.link).where(Article.id.in_(article_ids)), Staleness.LABEL),
    ):
        less_stale = (WatchStory.link.in_(keys), func.coalesce(WatchStory.stale, 0) < staleness)
        db.session.connection().execute(update(WatchStory).where(*less_stale).values(stale=staleness))


def _recount_sites(sites: Collection[str]) -> None:
    query = select(Article.site, Article.label, func.count(Article.story.distinct()))
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for site, label, stories in db.session.execute(
        query.where(Article.site.in_(sites)).group_by(Article.site, Article.label)
    ):
        counts[site, label] = stories
    db.session.execute(delete(SiteRecord).where(SiteRecord.site.in_(sites)))
    insert_new(
        SiteRecord,
        [{"site": s, "real_stories": counts[s, "real"], "fake_stories": counts[s, "fake"]} for s in sites],
    )
