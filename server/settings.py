"""Settings, from FACTLIGHT_* variables or the home folder's settings.env."""

from ipaddress import ip_address
from pathlib import Path
from typing import Any

from flask import current_app
from platformdirs import user_data_path
from pydantic import Field, HttpUrl, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from ml.schema.validation import describe
from ml.support.errors import InputError

SETTINGS_FILE = "settings.env"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FACTLIGHT_",
        env_ignore_empty=True,
        env_file_encoding="utf-8-sig",
        extra="ignore",
        hide_input_in_errors=True,
    )

    home: Path = user_data_path("factlight", appauthor=False)
    database_url: str | None = Field(None, repr=False)
    queue_url: str | None = Field(None, repr=False)
    host: str = "127.0.0.1"
    port: int = Field(8765, ge=0, le=65535)
    public_url: HttpUrl | None = None
    requests_per_minute: int = Field(12_000, ge=1)
    job_lease_seconds: float = Field(20, ge=1)
    allow_loopback_fetch: bool = False
    model_cache: str | None = None  # the folder for the built claim models, or "off"
    speech_model: Path | None = None  # a folder with the operator's own Whisper, in CTranslate2's format
    train_on_x: bool = False  # X's developer guidelines forbid it

    @classmethod
    def load(cls, **overrides: Any) -> "Settings":
        given = {name: value for name, value in overrides.items() if value is not None}
        try:
            given["home"] = cls(**given).home.expanduser().resolve()
            return cls(_env_file=given["home"] / SETTINGS_FILE, **given)
        except ValidationError as error:
            raise InputError(f"A FACTLIGHT_ setting is wrong. {describe(error)}") from None
        except UnicodeDecodeError:
            raise InputError(f"{SETTINGS_FILE} is not UTF-8 text. Save it as UTF-8.") from None

    @property
    def owner_token_file(self) -> Path:
        return self.home / "owner.token"

    @property
    def log_file(self) -> Path:
        return self.home / "server.log"

    @property
    def is_local(self) -> bool:
        """Only this machine can call, so readers need no token."""
        return self.public_url is None and is_loopback(self.host)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def current_settings() -> Settings:
    settings: Settings = current_app.config["SETTINGS"]
    return settings
