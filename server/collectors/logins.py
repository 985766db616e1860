"""Connecting a platform, the same for the command line and the API."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, Field

from ml.support.errors import InputError
from server.collectors.platforms import PLATFORMS
from server.collectors.settings import is_secret, load_settings, save_settings


class Question(BaseModel):
    name: str
    question: str
    secret: bool
    value: str = Field(description="The present answer; always empty for a secret")


def questions(home: Path, platform: str) -> list[Question]:
    current = load_settings(home)
    return [
        Question(
            name=name, question=question, secret=is_secret(name), value=_shown(name, getattr(current, name))
        )
        for name, question in PLATFORMS[platform].questions.items()
    ]


def save(home: Path, platform: str, answers: Mapping[str, str]) -> None:
    """What is left out is cleared, since an old secret might else go to a newly named server."""
    collector = PLATFORMS[platform]
    if not answers.keys() <= collector.questions.keys():
        raise InputError(f"{collector.title} takes only {' and '.join(collector.questions)}.")
    # The settings file would fill in ${NAME} with another setting, which may be a secret.
    if any("${" in answer or not answer.strip().isprintable() for answer in answers.values()):
        raise InputError("An answer cannot hold a line break or “${”.")
    save_settings(home, dict.fromkeys(collector.questions, "") | dict(answers))


def forget(home: Path, platform: str) -> None:
    save(home, platform, {})
    for session in home.glob(f"{platform}-*.session"):
        session.unlink()


def _shown(name: str, value: object) -> str:
    return "" if value is None or is_secret(name) else str(value)
