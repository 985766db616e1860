"""Gathering a batch's evidence from the database, leaving each article's own story out of every count."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import select

from ml.accounts.engagements import Engagement, early_window
from ml.inputs.urls import is_front_page, valid_url
from ml.schema.reasons import REPLACED
from ml.schema.results import Source
from ml.sites.ratings import Ratings
from ml.verdict.evidence import Evidence
from server.checking.claims import add_claims
from server.checking.copies import add_originals
from server.checking.coverage import add_coverage
from server.checking.links import Link, known_links
from server.checking.page_facts import page_facts
from server.checking.sharers import Sharers
from server.checking.subjects import Subject
from server.database.connection import db
from server.database.tables.articles import Article
from server.evidence.ratings.lookup import current_ratings
from server.reading import Page
from server.retraining.versions import learned_values
from server.store import stories


def gather(subjects: Sequence[Subject], posts: int, version: str | None) -> tuple[list[Evidence], Sharers]:
    links = _links(subjects)
    windows = [
        early_window(subject.engagements or _stored_engagements(link), posts) if posts else []
        for subject, link in zip(subjects, links, strict=True)
    ]
    sharers = Sharers(windows, retrained=version is not None)
    learned = learned_values(version, [key for key, known in sharers.accounts.items() if not known.withheld])
    stored = _stored_stories({subject.story for subject in subjects if subject.story})
    ratings = current_ratings() if any(s.page.url or s.page.cited for s in subjects) else Ratings()

    batch = []
    for subject, link, window in zip(subjects, links, windows, strict=True):
        own = {article.story for article in link.articles} | ({subject.story} & stored)
        batch.append(
            replace(
                subject.own_words,
                **sharers.evidence(window, own, valid_url(subject.page.url)),
                learned={e.account: learned[e.account] for e in window if e.account in learned},
                source=_source_excluding(own, link.source),
                fact_checks=link.fact_checks,
                label=link.label,
                page_facts=page_facts(subject.page, link.source, ratings),
            )
        )
    pages = [subject.page for subject in subjects]
    add_originals(pages, batch)
    add_claims(pages, batch)
    add_coverage(batch)
    return batch, sharers


def as_ruled_on(subjects: Sequence[Subject]) -> list[Subject]:
    """Where a link that people ruled on now leads to another story, the result is about the link alone."""
    return [
        replace(subject, page=Page(url, reason=REPLACED, replaced=True))
        if (url := _moved_from(subject)) and _leads_elsewhere(url, subject.page)
        else subject
        for subject in subjects
    ]


def _moved_from(subject: Subject) -> str | None:
    return valid_url(subject.asked_url) if subject.asked_url != subject.page.url else None


def _leads_elsewhere(url: str, page: Page) -> bool:
    from server.reading.same_story import is_same_story  # the HTTP libraries are slow to import

    if is_same_story(url, page):
        return False
    [former] = known_links([url])
    return bool(former.label or former.fact_checks)


def _links(subjects: Sequence[Subject]) -> list[Link]:
    """A page that has moved keeps what is known of the link that people knew it by."""
    links = known_links([valid_url(subject.page.url) for subject in subjects])
    moved = [
        (link, url) for subject, link in zip(subjects, links, strict=True) if (url := _moved_from(subject))
    ]
    for (link, _), former in zip(moved, known_links([url for _, url in moved]), strict=True):
        link.label = link.label or former.label
        link.articles = [*link.articles, *former.articles]
        if former.fact_checks and not link.fact_checks:
            # The former site's rating is not this page's, and a well-rated site may only be quoting.
            quoting = link.source and link.source.grade == "high"
            link.fact_checks = [
                c.model_copy(update={"match": "claim_on_page"}) if quoting else c for c in former.fact_checks
            ]
    return links


def _stored_stories(named: Collection[str]) -> set[str]:
    return set(db.session.scalars(select(Article.story).where(Article.story.in_(named)))) if named else set()


def _stored_engagements(link: Link) -> list[Engagement]:
    ids = [article.id for article in link.articles if not is_front_page(article.url)]
    by_article = stories.engagements(Article.id.in_(ids)) if ids else {}
    return list({engagement for engagements in by_article.values() for engagement in engagements})


def _source_excluding(own: Collection[str | None], source: Source | None) -> Source | None:
    if not source or not own:
        return source
    query = select(Article.label, Article.story).where(Article.story.in_(own), Article.site == source.site)
    labels = [label for label, _ in db.session.execute(query.distinct())]
    return source.model_copy(
        update={
            "real_stories": max(source.real_stories - labels.count("real"), 0),
            "fake_stories": max(source.fake_stories - labels.count("fake"), 0),
        }
    )
