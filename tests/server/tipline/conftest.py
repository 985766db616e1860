import pytest

from tests.bot_api import BotApi


@pytest.fixture
def telegram(monkeypatch):
    with BotApi() as bot_api:
        monkeypatch.setenv("FACTLIGHT_TELEGRAM_URL", bot_api.url)
        yield bot_api
