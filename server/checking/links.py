"""What the database holds about links, without reading their pages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from ml import explain
from ml.errors import InputError
from ml.evidence import Evidence
from ml.records import Label, LinkResult, Source
from ml.urls import url_key
from ml.verdicts import decided, deciding_check
from server import factchecks, ratings
from server.database import db
from server.models.articles import Article, SiteRecord
from server.store.keys import link_key


@dataclass
class Link:
    source: Source | None = None
    label: Label | None = None  # an analyst's
    articles: list[Any] = field(default_factory=list)


def known_links(urls: Sequence[str | None]) -> list[Link]:
    """Each valid link's rating, site record, label and stored articles."""
    valid = list(dict.fromkeys(url for url in urls if url))
    if not valid:
        return [Link() for _ in urls]
    keys = {url: link_key(url) for url in valid}
    sources = dict(zip(valid, ratings.rate(valid), strict=True))
    execute = db.session.connection().execute
    stored = defaultdict(list)
    columns = select(Article.id, Article.link, Article.story, Article.label, Article.ground)
    for article in execute(columns.where(Article.link.in_(keys.values()))):
        stored[article.link].append(article)
    sites = {source.site for source in sources.values() if source}
    records = {
        row.site: row._asdict() for row in execute(select(SiteRecord).where(SiteRecord.site.in_(sites)))
    }

    def link(url: str) -> Link:
        source, articles = sources[url], stored[keys[url]]
        label = next((a.label for a in articles if a.ground == "analyst"), None)
        return Link(source and source.model_copy(update=records.get(source.site)), label, articles)

    return [link(url) if url else Link() for url in urls]


def _fault(url: str) -> str | None:
    try:
        url_key(url)
    except InputError as error:
        return str(error)
    return None


def look_up_links(urls: Sequence[str]) -> list[LinkResult]:
    faults = [_fault(url) for url in urls]
    valid = [None if fault else url for url, fault in zip(urls, faults, strict=True)]
    links = known_links(valid)
    checks = factchecks.find([(url, "", link.source) for url, link in zip(valid, links, strict=True)])
    results = []
    for url, fault, link, found in zip(urls, faults, links, checks, strict=True):
        result = LinkResult(url=url, source=link.source, fact_checks=found, error=fault)
        evidence = Evidence(source=link.source, fact_checks=found, label=link.label)
        result.verdict = decided(evidence) or "not_checked"
        if link.label:
            result.summary = explain.label_signal(link.label, 0).sentence
        elif check := deciding_check(evidence):
            result.summary = explain.fact_check_signal(check, 0).sentence
        elif link.source:
            result.summary = link.source.summary
        results.append(result)
    return results
