"""A crawl as a corpus folder, which `factlight evaluate` reads."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel

from ml.corpora.fakenewsnet.rows import FakeNewsNet
from ml.support.errors import InputError
from ml.support.files import replacing


def _write(path: Path, rows: Iterable[BaseModel]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(f"{row.model_dump_json(exclude_none=True)}\n" for row in rows)


def write_corpus(rows: FakeNewsNet, folder: Path) -> None:
    if any(folder.glob("*")):
        raise InputError(f"{folder} is not empty. Name a new folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _write(folder / "engagements.jsonl", rows.engagements())
        _write(folder / "accounts.jsonl", rows.accounts())
        _write(folder / "articles.jsonl", rows.articles())  # last, so that half a corpus is not taken for one
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}.") from None
