"""Watch's settings, from the environment or the owner's settings file."""

from typing import Annotated

from pydantic import AfterValidator, Field, HttpUrl, Secret, ValidationError, WebsocketUrl
from pydantic_settings import BaseSettings

from ml.inputs.urls import full_url
from ml.schema.validation import describe
from ml.support.errors import InputError
from server.settings import SETTINGS_FILE, Settings, current_settings

DAY = 86_400
STILL_NEWS = 2 * DAY


class WatchSettings(BaseSettings):
    model_config = Settings.model_config

    jetstream_url: WebsocketUrl = WebsocketUrl("wss://jetstream.us-east.bsky.network/xrpc")
    watch_mastodon_url: Annotated[str, AfterValidator(full_url)] = Field(
        "https://mastodon.social", description="Where a tag is read when no server is named"
    )
    watch_webhook_url: Secret[HttpUrl] | None = None  # whoever knows it can post to the channel
    watch_poll_seconds: float = Field(120, ge=1)
    watch_keep_days: float = Field(30, gt=0)
    watch_disk_mb: float = Field(2_000, ge=1, le=1e9)

    @property
    def stream_url(self) -> str:
        return str(self.jetstream_url).rstrip("/")

    @property
    def disk_cap(self) -> int:
        return int(self.watch_disk_mb * 1_000_000)


def watch_settings() -> WatchSettings:
    """Read afresh, so that a change in the settings file needs no restart."""
    try:
        return WatchSettings(_env_file=current_settings().home / SETTINGS_FILE)
    except ValidationError as error:
        raise InputError(f"A setting of Watch is wrong. {describe(error)}") from None
