"""Gathering a batch's evidence from the database, leaving each article's own story out of every count."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from ml.evidence import Engagement, Evidence, early_window
from ml.readable import why_unreadable
from ml.records import Source
from ml.urls import is_home_page, valid_url
from server import factchecks
from server.checking.accounts import Known, known_accounts
from server.checking.links import Link, known_links
from server.database import db
from server.models.articles import Article
from server.reading import Page
from server.store import stories, tallies
from server.versions import learned_values

_LONGEST_POST = 600


@dataclass
class Subject:
    """An article that has been read, with whatever came with it."""

    id: str | int | None
    page: Page
    engagements: Sequence[Engagement] = ()
    story: str | None = None  # a corpus row's
    asked_url: str | None = None  # the link before any redirect


def gather(
    subjects: Sequence[Subject], posts: int, version: str | None
) -> tuple[list[Evidence], dict[str, Known]]:
    urls = [valid_url(subject.page.url) for subject in subjects]
    links = known_links(urls)
    windows = [
        early_window(subject.engagements or _stored_engagements(url, link), posts) if posts else []
        for subject, url, link in zip(subjects, urls, links, strict=True)
    ]
    accounts = known_accounts({engagement.account for window in windows for engagement in window})
    learned = learned_values(version, [key for key, account in accounts.items() if not account.withheld])
    claims = [_claim(subject.page) for subject in subjects]
    checks = factchecks.find([(u, c, link.source) for u, c, link in zip(urls, claims, links, strict=True)])
    named = {subject.story for subject in subjects if subject.story}
    stored = (
        set(db.session.scalars(select(Article.story).where(Article.story.in_(named)))) if named else set()
    )

    batch = []
    for subject, link, window, found in zip(subjects, links, windows, checks, strict=True):
        title, text = subject.page.title, subject.page.text
        own = {article.story for article in link.articles if article.label} | ({subject.story} & stored)
        known = {e.account: accounts[e.account] for e in window if e.account in accounts}
        records = {key: account.tally for key, account in known.items()}
        if own or link.articles:
            own_shares = tallies.count(known, Article.story.in_(own | {a.story for a in link.articles}))
            records = {key: record.without(own_shares[key]) for key, record in records.items()}
        batch.append(
            Evidence(
                title=title,
                text=text,
                unreadable=subject.page.reason or subject.page.error or why_unreadable(title, text),
                window=[_with_profile(e, known.get(e.account)) for e in window],
                tallies=records,
                learned={key: learned[key] for key in known if key in learned},
                source=_without_stories(link.source, own),
                fact_checks=found,
                label=link.label,
            )
        )
    _add_rulings_on_redirected_links(subjects, batch)
    return batch, accounts


def _add_rulings_on_redirected_links(subjects: Sequence[Subject], batch: Sequence[Evidence]) -> None:
    """A page that has moved keeps the label and the fact-checks of the link that people knew it by."""
    moved = [
        (url, evidence)
        for subject, evidence in zip(subjects, batch, strict=True)
        if subject.asked_url != subject.page.url and (url := valid_url(subject.asked_url))
    ]
    if not moved:
        return
    links = known_links([url for url, _ in moved])
    checks = factchecks.find([(url, "", evidence.source) for url, evidence in moved])
    for (_, evidence), link, found in zip(moved, links, checks, strict=True):
        evidence.label = evidence.label or link.label
        if found and all(check.match == "related" for check in evidence.fact_checks):
            evidence.fact_checks = found


def _claim(page: Page) -> str:
    """What to search fact-checks for: the headline, or a text short enough to be a post."""
    return page.title or (page.text if len(page.text) <= _LONGEST_POST else "")


def _stored_engagements(url: str | None, link: Link) -> list[Engagement]:
    if not url or not link.articles or is_home_page(url):
        return []
    by_article = stories.engagements(Article.id.in_([article.id for article in link.articles]))
    return list({engagement for engagements in by_article.values() for engagement in engagements})


def _with_profile(engagement: Engagement, account: Known | None) -> Engagement:
    if engagement.profile is None and account and account.profile:
        return engagement._replace(profile=account.profile)
    return engagement


def _without_stories(source: Source | None, own: Collection[str | None]) -> Source | None:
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
