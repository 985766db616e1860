"""Checking some rows of a batch, with each distinct article sent once."""

from collections.abc import Iterable, Sequence

import orjson

from desktop.batch.rows import Entry, field
from desktop.remote.client import Article, Client
from ml.records import MAX_BATCH, Result


def check(client: Client, entries: Iterable[Entry]) -> dict[int, Result]:
    sent: dict[bytes, Article] = {}
    keyed: list[tuple[Entry, bytes]] = []
    for entry in entries:
        article = entry.as_read()
        # An id of the wrong type is the server's to refuse, for that row alone.
        key = orjson.dumps(article | {"id": None} if _has_plain_id(article) else article)
        sent.setdefault(key, article)
        keyed.append((entry, key))
    results = dict(zip(sent, _check_all(client, list(sent.values())), strict=True))
    return {entry.row.number: _own_copy(entry, results[key]) for entry, key in keyed}


def _check_all(client: Client, articles: Sequence[Article]) -> list[Result]:
    starts = range(0, len(articles), MAX_BATCH)
    return [result for start in starts for result in client.check(articles[start : start + MAX_BATCH])]


def _has_plain_id(article: Article) -> bool:
    return isinstance(article.get("id"), str | int | None)


def _own_copy(entry: Entry, result: Result) -> Result:
    text = result.text or (entry.result and entry.result.text)
    return result.model_copy(
        update={
            "id": entry.article.get("id") if _has_plain_id(entry.article) else result.id,
            "text": None if text == field(entry.article, "text") else text,  # the batch holds it already
        }
    )
