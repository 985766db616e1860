"""What the table shows of an article and its result."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from desktop.remote.client import Article
from ml.display import VERDICT_NAMES
from ml.records import Label, Result

# In the order in which they sort: what needs attention comes first.
STATUS_NAMES: dict[str, str] = {
    **{str(verdict): name for verdict, name in VERDICT_NAMES.items()},
    "failed": "Failed",
    "waiting": "Waiting",
}
LABEL_NAMES: dict[Label, str] = {"fake": "False", "real": "Real", "satire": "Satire"}
CELL_CHARS = 300


class Row(NamedTuple):
    number: int  # from 0, in the order of the input
    status: str
    headline: str
    probability: float | None
    title: str
    url: str
    site: str
    reason: str
    sharers: int
    not_credible: int
    label: Label | None = None


class Entry(NamedTuple):
    """All that a batch holds about one row."""

    row: Row
    article: Article
    extra: dict[str, Any]
    result: Result | None

    @property
    def text(self) -> str:
        return (self.result and self.result.text) or field(self.article, "text")

    def as_read(self) -> Article:
        """The article with the text that was read, so that checking it again fetches nothing."""
        if not (self.result and self.result.text and self.result.probability is not None):
            return self.article
        read = {"url": self.result.url, "title": self.result.title, "text": self.result.text, "html": None}
        return self.article | read


def field(article: Article, key: str) -> str:
    """A JSON Lines row may hold anything; the server will say what is wrong with it."""
    value = article.get(key)
    return value if isinstance(value, str) else ""


def link_to_fetch(article: Article) -> str:
    supplied = field(article, "text").strip() or field(article, "html")
    return "" if supplied else field(article, "url").strip().partition("#")[0]


def failure(article: Article, error: str) -> Result:
    given_id = article.get("id")
    plain_id = given_id if isinstance(given_id, str | int) else None
    return Result(
        id=plain_id, url=field(article, "url") or None, title=field(article, "title") or None, error=error
    )


def host(url: str) -> str:
    try:
        return (urlsplit(url if "//" in url else f"//{url}").hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def one_line(text: str) -> str:
    return " ".join(text[:CELL_CHARS].split())


def waiting_row(number: int, article: Article) -> Row:
    url = field(article, "url").strip()
    title = one_line(field(article, "title") or field(article, "text") or url or field(article, "id"))
    return Row(number, "waiting", STATUS_NAMES["waiting"], None, title, url, host(url), "", 0, 0)


def finished_row(row: Row, result: Result) -> Row:
    failed = result.error and result.verdict == "not_checked"
    signal = result.signals[0].sentence if result.signals else ""
    return row._replace(
        status="failed" if failed else result.verdict,
        headline=STATUS_NAMES["failed"] if failed else result.headline,
        probability=result.probability,
        title=one_line(result.title or row.title),
        url=result.url or row.url,
        site=result.source.site if result.source else host(result.url or row.url),
        reason=one_line(result.error or result.reason or signal),
        sharers=len(result.sharers),
        not_credible=sum(sharer.badge == "not_credible" for sharer in result.sharers),
    )
