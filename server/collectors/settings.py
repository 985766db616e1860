"""Credentials, addresses and the spending cap: from the environment, else from the owner's settings file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings

from ml.inputs.urls import full_url
from ml.schema.validation import describe
from ml.support.errors import InputError
from server.settings import SETTINGS_FILE, Settings
from server.settings_file import write_settings


def _fit_for_a_header(secret: SecretStr) -> SecretStr:
    # The HTTP libraries quote a header that they refuse, so it must never get that far.
    value = secret.get_secret_value().strip()
    if not (value and value.isascii() and value.isprintable()):
        raise ValueError("is empty, or has a line break or a character that no credential has")
    return SecretStr(value)


Secret = Annotated[SecretStr, AfterValidator(_fit_for_a_header)]
Address = Annotated[str, AfterValidator(lambda url: full_url(url).rstrip("/"))]


class CollectorSettings(BaseSettings):
    model_config = Settings.model_config

    x_bearer_token: Secret | None = None
    x_daily_cap: float = Field(2.0, ge=0, le=100_000, description="In US dollars, for each UTC day")
    x_url: Address = "https://api.x.com"
    bluesky_handle: str | None = None
    bluesky_password: Secret | None = None
    bluesky_url: Address = "https://bsky.social"
    bluesky_public_url: Address = "https://public.api.bsky.app"
    plc_url: Address = "https://plc.directory"
    backlinks_url: Literal["off"] | Address = "https://constellation.microcosm.blue"
    mastodon_url: Address | None = None
    mastodon_token: Secret | None = None
    collect_timeout: float = Field(20, gt=0, le=300, description="Seconds to wait for a platform's reply")


def is_secret(name: str) -> bool:
    return CollectorSettings.model_fields[name].annotation == Secret | None


def load_settings(home: Path, **overrides: str) -> CollectorSettings:
    """Read afresh for each job, so that a new credential needs no restart."""
    try:
        return CollectorSettings(_env_file=home / SETTINGS_FILE, **overrides)  # type: ignore[arg-type]
    except ValidationError as error:
        raise InputError(f"A collector setting is wrong. {describe(error)}") from None


def save_settings(home: Path, values: Mapping[str, str]) -> None:
    """Write settings by field name, to a file that only its owner can read. An empty value unsets one."""
    if unknown := values.keys() - CollectorSettings.model_fields.keys():
        raise InputError(f"There is no collector setting called {min(unknown)}.")
    load_settings(home, **{name: value for name, value in values.items() if value})
    write_settings(home, values)
