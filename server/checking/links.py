"""What the database holds about links, without reading their pages."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from ml.inputs.urls import url_key
from ml.schema.results import FactCheck, LinkResult, Source
from ml.schema.values import Label
from ml.support.errors import InputError
from ml.verdict.detector import judge_without_text
from ml.verdict.evidence import Evidence
from server.database.connection import db
from server.database.tables.articles import Article, SiteRecord
from server.evidence import factchecks, ratings
from server.store.keys import link_key


@dataclass
class Link:
    source: Source | None = None
    label: Label | None = None  # an analyst's
    articles: list[Any] = field(default_factory=list)  # the stored rows with this link
    fact_checks: list[FactCheck] = field(default_factory=list)


def _sources(urls: Collection[str]) -> dict[str, Source]:
    rated = {url: source for url, source in zip(urls, ratings.rate(list(urls)), strict=True) if source}
    query = select(SiteRecord).where(SiteRecord.site.in_({source.site for source in rated.values()}))
    records = {row.site: row._asdict() for row in db.session.connection().execute(query)}
    return {url: source.model_copy(update=records.get(source.site)) for url, source in rated.items()}


def _articles(urls: Collection[str]) -> dict[str, list[Any]]:
    keys, stored = {url: link_key(url) for url in urls}, defaultdict(list)
    columns = select(Article.id, Article.link, Article.url, Article.story, Article.label, Article.ground)
    for article in db.session.connection().execute(columns.where(Article.link.in_(keys.values()))):
        stored[article.link].append(article)
    return {url: stored[key] for url, key in keys.items()}


def known_links(asked: Sequence[str | None]) -> list[Link]:
    """What is known of each valid link or None."""
    urls = {url for url in asked if url}
    sources, articles, checks = (
        (_sources(urls), _articles(urls), factchecks.checks_of_links(urls)) if urls else ({}, {}, {})
    )
    links = []
    for url in asked:
        stored = articles.get(url or "", [])
        label = next((article.label for article in stored if article.ground == "analyst"), None)
        links.append(Link(sources.get(url or ""), label, stored, checks.get(url or "", [])))
    return links


def _fault(url: str) -> str | None:
    try:
        url_key(url)
    except InputError as error:
        return str(error)
    return None


def look_up_links(urls: Sequence[str]) -> list[LinkResult]:
    faults = [_fault(url) for url in urls]
    links = known_links([None if fault else url for url, fault in zip(urls, faults, strict=True)])
    results = []
    for url, fault, link in zip(urls, faults, links, strict=True):
        judged = judge_without_text(
            Evidence(source=link.source, fact_checks=link.fact_checks, label=link.label)
        )
        is_settled = judged.verdict != "not_checked"
        results.append(
            LinkResult(
                url=url,
                verdict=judged.verdict,
                tone=judged.tone,
                headline=judged.headline,
                summary=judged.signals[0].sentence
                if is_settled
                else link.source.summary
                if link.source
                else "",
                source=link.source,
                fact_checks=link.fact_checks,
                error=fault,
            )
        )
    return results
