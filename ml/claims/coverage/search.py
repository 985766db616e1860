"""Finding the reports on each text's claims."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from ml.claims.coverage.evidence import Coverage
from ml.claims.coverage.reports import Report, independent, publisher_of
from ml.claims.coverage.stances import ReportStance, read_reports
from ml.claims.models.runtime import Models
from ml.claims.text_index import Hit, TextIndex
from ml.schema.results import NewsReport

SHOWN = 5
_HITS = 30
_READ_FOR_ONE_CLAIM, _READ_FOR_EACH = 12, 5  # reports
# Confirming a sentence clears no article, so only a few reports of the very same story are read.
_READ_FOR_AN_ARTICLE, _SAME_STORY = 3, 0.95  # the second is of words and meaning together
_SAME_MEANING = 0.8
_OF_ONE_PUBLISHER = 2
_LEAST_SCORE = 0.62  # of words and meaning together
_LEAST_MEANING_ALONE = 0.7  # a report in another language shares few words
_LEAST_WORDS_ALONE = 0.5  # without the models
_SCREEN = 0.3  # the cosine of words
_ORDER: tuple[ReportStance, ...] = ("disputes", "confirms", "suggests", "hedges", "tells a part", "mentions")


class Query(NamedTuple):
    claims: Sequence[str]
    is_whole_text: bool = False
    checked_passages: Sequence[str] = ()  # those that a fact-check is about
    site: str | None = None  # the text's own, whose reports do not count
    is_article: bool = False
    is_english: bool = False

    @property
    def passages(self) -> list[str]:
        return list(dict.fromkeys([*self.claims, *self.checked_passages]))


def find_coverage(
    queries: Sequence[Query],
    index: TextIndex,
    models: Models | None,
    load: Callable[[Collection[int]], Mapping[int, Report]],
) -> list[Coverage]:
    """`load` leaves out the reports that no longer count. Without the models, a report can only mention."""
    passages = _worth_encoding(queries, index)
    found = index.search(passages, models.encode(passages) if models else None, _HITS)
    hits = {passage: [*filter(_is_near, some)] for passage, some in zip(passages, found, strict=True)}
    reports = load({hit.id for hit in chain(*hits.values())})
    chosen = [
        {passage: _nearest(hits.get(passage, ()), reports, query) for passage in query.passages}
        for query in queries
    ]
    pairs = list({(report, passage) for own in chosen for passage, some in own.items() for report in some})
    mentions: list[ReportStance | None] = ["mentions"] * len(pairs)
    read = dict(zip(pairs, read_reports(models, pairs) if models else mentions, strict=True))
    return [
        _coverage(query, {p: {r: stance for r in some if (stance := read[r, p])} for p, some in own.items()})
        for query, own in zip(queries, chosen, strict=True)
    ]


def _worth_encoding(queries: Sequence[Query], index: TextIndex) -> list[str]:
    """Most reports are in English, so an English article's sentence must first share words with one."""
    screened, others = dict[str, None](), dict[str, None]()
    for query in queries:
        (screened if query.is_article and query.is_english else others).update(dict.fromkeys(query.passages))
    found = index.search(list(screened), None, 1, _SCREEN) if screened else []
    return list(others | {passage: None for passage, hits in zip(screened, found, strict=True) if hits})


def _is_near(hit: Hit) -> bool:
    if not hit.meaning:
        return hit.words >= _LEAST_WORDS_ALONE
    return hit.score >= _LEAST_SCORE or hit.meaning >= _LEAST_MEANING_ALONE


def _nearest(hits: Sequence[Hit], reports: Mapping[int, Report], query: Query) -> list[Report]:
    """Those to read: none of the text's own publisher, few of any other, and no two with the same words."""
    own = query.site and publisher_of(query.site)
    most = _READ_FOR_ONE_CLAIM if len(query.claims) == 1 else _READ_FOR_EACH
    if query.is_article:
        most, hits = _READ_FOR_AN_ARTICLE, [hit for hit in hits if _is_same_story(hit)]
    distinct: dict[tuple[str, str], Report] = {}
    taken = Counter[str]()
    for report in (reports[hit.id] for hit in hits if hit.id in reports):
        words = report.title, report.summary
        if own not in report.origins and taken[report.site] < _OF_ONE_PUBLISHER and words not in distinct:
            distinct[words] = report
            taken[report.site] += 1
    return [*distinct.values()][:most]


def _is_same_story(hit: Hit) -> bool:
    return not hit.meaning or hit.score >= _SAME_STORY or hit.meaning >= _SAME_MEANING


def _coverage(query: Query, stances: Mapping[str, Mapping[Report, ReportStance]]) -> Coverage:
    def those(passage: str, *wanted: ReportStance) -> list[Report]:
        return [report for one in wanted for report, stance in stances[passage].items() if stance == one]

    def by_passage(*wanted: ReportStance) -> dict[str, list[NewsReport]]:
        return {p: [_shown(r, stances[p][r]) for r in independent(those(p, *wanted))] for p in stances}

    listed: dict[Report, ReportStance] = {}
    for stance in _ORDER:
        # The passages take turns, so that each has its reports among those shown.
        for report in filter(None, chain(*zip_longest(*(those(passage, stance) for passage in stances)))):
            listed.setdefault(report, stance)
    return Coverage(
        reports=[_shown(report, listed[report]) for report in independent(listed)[:SHOWN]],
        confirming=by_passage("confirms"),
        # One outlet that says it is borne out by others that tell a part. Parts alone bear out nothing.
        suggesting={
            passage: reports if those(passage, "confirms", "suggests") else []
            for passage, reports in by_passage("confirms", "suggests", "tells a part").items()
        },
        hedging=by_passage("hedges"),
        claims=query.claims,
        is_whole_text=query.is_whole_text,
    )


def _shown(report: Report, stance: ReportStance) -> NewsReport:
    shown = stance if stance in ("confirms", "disputes") else "mentions"
    return NewsReport(
        url=report.url, site=report.site, title=report.title, published=report.published, stance=shown
    )
