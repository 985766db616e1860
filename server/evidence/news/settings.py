"""The outlets whose feeds are followed, and the services that ready searches open."""

from pathlib import Path

from pydantic_settings import BaseSettings

from server.settings import SETTINGS_FILE, Settings, current_settings

_LISTED = Path(__file__).with_name("feeds.txt").read_text(encoding="utf-8").splitlines()


class NewsSettings(BaseSettings):
    model_config = Settings.model_config | {"env_ignore_empty": False}  # empty means none

    news_feeds: str = " ".join(line for line in _LISTED if line.startswith("http"))
    factcheck_search_url: str = "https://toolbox.google.com/factcheck/explorer/search/{};hl=en"
    news_search_url: str = "https://news.google.com/search?q={}"

    @classmethod
    def load(cls) -> "NewsSettings":
        return cls(_env_file=current_settings().home / SETTINGS_FILE)

    @property
    def feeds(self) -> list[str]:
        return list(dict.fromkeys(self.news_feeds.split()))

    @property
    def search_services(self) -> dict[str, str]:
        services = {"Fact Check Explorer": self.factcheck_search_url, "News search": self.news_search_url}
        return {name: address for name, address in services.items() if address.startswith("http")}
