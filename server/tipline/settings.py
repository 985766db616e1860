"""The bot's token and the Bot API's address."""

import re

from pydantic import SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings

from ml.schema.validation import describe
from ml.support.errors import InputError
from server.collectors.settings import Address
from server.settings import SETTINGS_FILE, Settings, current_settings


class TelegramSettings(BaseSettings):
    model_config = Settings.model_config

    telegram_token: SecretStr | None = None
    telegram_url: Address = "https://api.telegram.org"

    @field_validator("telegram_token")
    @classmethod
    def _has_a_tokens_form(cls, token: SecretStr | None) -> SecretStr | None:
        """It becomes part of every address that is called."""
        value = token.get_secret_value().strip() if token is not None else None
        if value is not None and not re.fullmatch(r"\d{1,18}:[\w-]+", value, re.ASCII):
            raise ValueError("is not a bot's token, which looks like 123456:ABC-DEF1234")
        return SecretStr(value) if value else None

    @property
    def bot_id(self) -> int:
        """A token starts with it."""
        return int(self.telegram_token.get_secret_value().partition(":")[0]) if self.telegram_token else 0

    @classmethod
    def load(cls, **overrides: str) -> "TelegramSettings":
        """Read afresh each time, so that connecting needs no restart."""
        try:
            return cls(_env_file=current_settings().home / SETTINGS_FILE, **overrides)  # type: ignore[arg-type]
        except ValidationError as error:
            raise InputError(f"A Telegram setting is wrong. {describe(error)}") from None


def is_connected() -> bool:
    return TelegramSettings.load().telegram_token is not None
