"""Checking some rows of a batch, with each distinct article sent once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

import orjson

from desktop.batch.rows import Entry, field
from desktop.remote.client import Article, Client
from ml.schema.inputs import MAX_BATCH
from ml.schema.results import Result, Signal

_DECIDED, _LABELLED = 2, 3
_VERDICT_FIELDS = (
    *("verdict", "headline", "tone", "ground", "grounds"),
    *("strength", "probability", "signals", "stake", "searches"),
)
_FROM_MARKUP = ("age", "citations")  # signals that need the page itself, and weigh nothing


def check(client: Client, entries: Iterable[Entry]) -> dict[int, Result]:
    sent: dict[bytes, Article] = {}

    def send(article: Article) -> bytes:
        # An id of the wrong type is the server's to refuse, for that row alone.
        key = orjson.dumps(article | {"id": None} if _has_plain_id(article) else article)
        sent.setdefault(key, article)
        return key

    keyed = [(entry, list(map(send, _requests_for(entry)))) for entry in entries]
    results = dict(zip(sent, _check_all(client, list(sent.values())), strict=True))
    return {
        entry.row.number: _for_entry(entry, reduce(_with_ruling, (results[key] for key in keys)))
        for entry, keys in keyed
    }


def _requests_for(entry: Entry) -> Iterator[Article]:
    """A text that was read goes with the address it came from; a ruling may be on the link that led there."""
    yield (article := entry.as_read())
    if entry.result and _ruling(entry.result) and article.get("url") != entry.article.get("url"):
        yield article | {"url": entry.article.get("url")}


def _ruling(result: Result) -> int:
    """How much a person has said about the page."""
    matches = {fact_check.match for fact_check in result.fact_checks}
    if result.ground == "ruling" and result.signals[0].name == "label":
        return _LABELLED
    return _DECIDED if "decides" in matches else int("claim_on_page" in matches)


def _with_ruling(result: Result, at_old_link: Result) -> Result:
    if _ruling(at_old_link) <= _ruling(result):
        return result
    verdict = _VERDICT_FIELDS if _ruling(at_old_link) >= _DECIDED else ()
    return result.model_copy(update={name: getattr(at_old_link, name) for name in (*verdict, "fact_checks")})


def _check_all(client: Client, articles: Sequence[Article]) -> list[Result]:
    starts = range(0, len(articles), MAX_BATCH)
    return [result for start in starts for result in client.check(articles[start : start + MAX_BATCH])]


def _has_plain_id(article: Article) -> bool:
    return isinstance(article.get("id"), str | int | None)


def _signals(entry: Entry, result: Result) -> list[Signal]:
    """A page is not fetched twice, so what only its markup told is kept from the first check."""
    if not (entry.result and result.signals) or entry.as_read() is entry.article:
        return result.signals
    lost = set(_FROM_MARKUP).difference(signal.name for signal in result.signals)
    return [*result.signals, *(signal for signal in entry.result.signals if signal.name in lost)]


def _for_entry(entry: Entry, result: Result) -> Result:
    text = result.text or (entry.result and entry.result.text)
    return result.model_copy(
        update={
            "id": entry.article.get("id") if _has_plain_id(entry.article) else result.id,
            "signals": _signals(entry, result),
            "text": None if text == field(entry.article, "text") else text,  # the batch holds it already
        }
    )
