"""Whose fact-checks may decide, and whose own feeds are followed."""

from functools import cached_property
from typing import Any

from pydantic_settings import BaseSettings
from sqlalchemy import Row

from ml.claims.factchecks.recognised import fact_checker_at
from ml.inputs.urls import host_of, valid_url
from server.settings import SETTINGS_FILE, Settings, current_settings

_FEEDS = (
    "https://www.snopes.com/feed/",
    "https://www.politifact.com/rss/factchecks/",
    "https://www.factcheck.org/feed/",
    "https://fullfact.org/feed/",
    "https://leadstories.com/atom.xml",
    "https://science.feedback.org/feed/",
)


class PublisherSettings(BaseSettings):
    model_config = Settings.model_config | {"env_ignore_empty": False}  # an empty list of feeds means none

    factcheck_feeds: str = " ".join(_FEEDS)
    factcheck_publishers: str = ""  # sites to recognise besides the built-in ones

    @classmethod
    def load(cls) -> "PublisherSettings":
        return cls(_env_file=current_settings().home / SETTINGS_FILE)

    @property
    def feeds(self) -> list[str]:
        return self.factcheck_feeds.split()


class Trust:
    """Anyone can get a review into the published feed. Whatever else is stored, the operator chose."""

    def allows(self, check: Row[Any]) -> bool:
        url = check.url
        return check.feed_run is None or bool(fact_checker_at(url) or fact_checker_at(url, self._added))

    @cached_property
    def _added(self) -> set[str]:
        sites = PublisherSettings.load().factcheck_publishers.replace(",", " ").split()
        return {host_of(site) for site in sites if valid_url(site)}
