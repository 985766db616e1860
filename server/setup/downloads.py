"""The steps that download evidence and models: what each lacks, and how to get it."""

from sqlalchemy import exists, func, select

from ml.claims.factchecks.published import UNIQUE_ID
from ml.claims.models import sources
from ml.support.errors import has_extra
from server.checking import speech_model
from server.database.connection import db
from server.database.tables.desk import StoredRuling
from server.database.tables.evidence import StoredCheck
from server.evidence.check_index import index_all_checks, is_whole
from server.evidence.claim_models import current_models
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress
from server.evidence.downloads.fetching import DEFAULT_LISTS
from server.evidence.downloads.status import evidence_status
from server.evidence.news import following
from server.evidence.news.status import news_status
from server.jobs.tasks.fetch_evidence import fetch_published
from server.settings import current_settings

_MODELS_MB = round(sum(file.size for file in sources.FILES) / 1e6)


def ratings_lack() -> str | None:
    """A default list that failed is tried again, but an operator's own choice of lists is left alone."""
    lists = evidence_status().lists
    if not any(rated.imported for rated in lists):
        return "No site ratings are imported, so many false stories pass unnoticed."
    if any(rated.error and not rated.imported for rated in lists if rated.name in DEFAULT_LISTS):
        return "One list of site ratings could not be downloaded, so fewer sites are rated."
    return None


def fetch_ratings(progress: Progress) -> str:
    return " ".join(
        fetch_published([name for name in DEFAULT_LISTS if not feeds.size_in_use(name)], progress)
    )


def _lacks_models() -> bool:
    return current_settings().model_cache != "off" and current_models() is None


def _checks_lack() -> str | None:
    if feeds.size_in_use(feeds.CLAIM_REVIEW):
        return None
    if not evidence_status().fact_checks.complete:
        return "The import of fact-checks has not finished, so debunked claims may be missed."
    own_rulings = select(UNIQUE_ID + StoredRuling.uuid)
    if db.session.scalar(select(exists().where(func.coalesce(StoredCheck.given_id, "").not_in(own_rulings)))):
        return None
    return "No fact-checks are imported, so debunked claims are not recognised."


def fact_checks_lack() -> str | None:
    if lack := _checks_lack():
        return lack
    if _lacks_models():
        return "The claim models are not downloaded, so a debunked claim is recognised only word for word."
    return None if is_whole() else "Some fact-checks are not indexed yet, so their claims may be missed."


def about_fact_checks() -> str:
    models = (
        f"Downloads {_MODELS_MB:,} MB of models from Hugging Face, "
        "which recognise a claim in other words and languages."
    )
    feed = (
        "Downloads the Data Commons feed of fact-checks (about 200 MB), keeps it fresh, "
        "and follows fact-checkers' own feeds."
    )
    if not _lacks_models():
        return (
            feed if _checks_lack() or is_whole() else "Indexes the stored fact-checks, and downloads nothing."
        )
    return f"{models} {feed.replace('Downloads', 'It also downloads')}" if _checks_lack() else models


def fetch_fact_checks(progress: Progress) -> str:
    if _checks_lack():
        return " ".join(fetch_published([feeds.CLAIM_REVIEW], progress))
    return index_all_checks(progress) or "The fact-checks are indexed."


def has_news_feeds() -> bool:
    return news_status().feeds_configured > 0


def about_news() -> str:
    return (
        f"Downloads {_MODELS_MB:,} MB of models first. {following.ABOUT}"
        if _lacks_models()
        else following.ABOUT
    )


def news_lack() -> str | None:
    """An operator's own imports will do, for as long as they are recent."""
    status = news_status()
    if not (status.is_fresh or (status.reports and status.kept_fresh)):
        return "No recent news is indexed, so results cannot say who else reports a claim."
    if _lacks_models():
        return "The claim models are not downloaded, so news reports cannot be compared with a claim."
    return None


def about_voice() -> str:
    about = (
        f"Downloads {speech_model.DOWNLOAD_MB:,} MB of Whisper from Hugging Face, "
        "which turns voice notes and short videos into words on this machine."
    )
    return about if has_extra("voice") else f"{about} First install the extra: pip install 'factlight[voice]'"


def voice_lack() -> str | None:
    return None if speech_model.is_ready() else "Voice notes and videos are not listened to."


def fetch_voice(progress: Progress) -> str:
    speech_model.download(progress)
    return "The speech model is installed."
