"""Checking articles. Nothing here writes to the database."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from ml.accounts.engagements import profiles_by_key, to_engagement
from ml.accounts.shares import LinkedStory, only_shares
from ml.inputs.urls import valid_url
from ml.schema.inputs import DEFAULT_POSTS, ArticleInput
from ml.schema.results import Result
from ml.schema.validation import describe
from ml.support.parallel import one_blas_thread
from server.checking.claims import start_loading_models
from server.checking.coverage import add_to_results
from server.checking.evidence import as_ruled_on, gather
from server.checking.subjects import Subject
from server.database.connection import chunks, db
from server.reading import read_articles
from server.retraining.versions import active_detector, model_name
from server.settings import current_settings

_AT_A_TIME = 100  # articles, so that other cores read later ones while this one concludes earlier ones


def parse_row(row: object) -> ArticleInput | Result:
    """The article, or the result that says what is wrong with the row."""
    try:
        return ArticleInput.model_validate(row)
    except ValidationError as error:
        return failed(row, describe(error))


def failed(row: object, error: str) -> Result:
    """Keeps the row's id and link where they are sound, so that the user can find it."""
    result = Result(error=error)
    for name in ("id", "url"):
        try:
            value = row.get(name) if isinstance(row, Mapping) else None
            setattr(result, name, getattr(ArticleInput.model_validate({name: value}), name))
        except ValidationError:
            continue
    return result


def check(
    rows: Sequence[ArticleInput | Result], posts: int = DEFAULT_POSTS, with_text: bool = False
) -> list[Result]:
    """One result for each row, in order. A row that has already failed passes through."""
    articles = [row for row in rows if isinstance(row, ArticleInput)]
    db.session.close()  # fetching is slow, and must not hold a connection
    pages = read_articles(articles, current_settings().allow_loopback_fetch)
    subjects = []
    for article, page in zip(articles, pages, strict=True):
        profiles = profiles_by_key(article.accounts or ())
        shares = only_shares(
            LinkedStory.of(valid_url(page.url), page.title, page.published), article.engagements or ()
        )
        engagements = [to_engagement(e, profiles) for e in shares]
        page = page._replace(notes=(*(article.notes or ()), *page.notes))
        subjects.append(
            Subject(
                article.id, page, engagements, asked_url=article.url, part=article.part, origin=article.origin
            )
        )
    results = iter(judge(subjects, posts, with_text))
    return [row if isinstance(row, Result) else next(results) for row in rows]


def judge(subjects: Sequence[Subject], posts: int, with_text: bool = False) -> list[Result]:
    if not subjects:
        return []
    subjects = as_ruled_on(subjects)
    start_loading_models([subject.page for subject in subjects])
    version, detector = active_detector()
    with one_blas_thread():
        readings = [detector.read([s.own_words for s in some]) for some in chunks(subjects, _AT_A_TIME)]
        batch, sharers = gather(subjects, posts, version)
        db.session.close()
        results = [
            result
            for some, scores in zip(chunks(batch, _AT_A_TIME), readings, strict=True)
            for result in detector.conclude(some, list(scores))
        ]
    for result, subject, evidence in zip(results, subjects, batch, strict=True):
        result.id, result.url, result.title = subject.id, subject.page.url, evidence.title or None
        result.source = evidence.source
        result.sharers = sharers.shown(evidence, posts)
        result.part, result.origin = subject.part, evidence.origin
        result.notes = [*subject.page.notes, *result.notes]
        result.model = model_name(version)
        result.text = evidence.text if with_text or evidence.origin not in (None, "text") else None
        if result.verdict == "not_checked":
            result.error = subject.page.error
    add_to_results(results, batch)
    return results
