"""What the table shows of an article and its result."""

from typing import Any, NamedTuple, get_args
from urllib.parse import urlsplit

from desktop.batch.reasons import main_reason
from desktop.remote.client import Article
from desktop.wording import STATUS_NAMES, finding, one_line, short_heading
from ml.schema.reasons import FAILED
from ml.schema.results import FactCheck, Result
from ml.schema.values import Label, Origin, Stake, Tone

RULED_AS: dict[str, Label] = {"likely_false": "fake", "no_warning": "real", "satire": "satire"}
_FIRM_MATCHES = ("decides", "repeats_claim")


class Row(NamedTuple):
    """A line of the table: one input, or a story that several fold into."""

    number: int  # from 0, in the order of the input; below 0 for a story
    lead: int  # the row that speaks for a story; a row's own number
    title: str
    url: str
    site: str
    status: str = "waiting"
    ground: str | None = None
    headline: str = STATUS_NAMES["waiting"]
    strength: str = ""
    probability: float | None = None
    reason: str = ""
    well_rated: bool = False  # its site
    sharers: int = 0
    not_credible: int = 0
    fact_check: str = ""
    fact_note: str = ""
    fact_ruling: str | None = None  # set only when the check is of this page or its claim
    ruled: Label | None = None  # an analyst's label that the server applied, whoever set it
    label: Label | None = None  # the one set in this batch
    first_seen: float | None = None
    reach: float | None = None
    attention: float = 0
    group_name: str | None = None
    story: int | None = None  # the number of the line that it folds into
    size: int = 1
    apart: bool = False  # the user took it out of its story
    shortlisted: bool = False
    note: str = ""
    change: str = ""  # what the last Check Again found
    tone: Tone = "neutral"
    stake: Stake | None = None
    origin: Origin | None = None

    @property
    def is_story(self) -> bool:
        return self.number < 0

    @property
    def may_be_sound(self) -> bool:
        """In a flagged story, such a row may be a report on the hoax or a denial of it."""
        return self.status == "no_warning" or self.well_rated

    @property
    def finding(self) -> str:
        return finding(self.status, self.ground)

    def waiting_again(self) -> "Row":
        unjudged = ("status", "ground", "headline", "tone", "stake", "strength", "probability", "reason")
        return self._replace(**{name: self._field_defaults[name] for name in unjudged})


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
        return self.article | read | ({"origin": self.result.origin} if self.result.origin else {})

    @property
    def can_be_corrected(self) -> bool:
        """A page's words are the page's own, but a machine may have misread a picture's."""
        return self.row.status != "waiting" and bool(self.row.origin or not self.row.url)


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
    url, title, part = (field(article, key) or None for key in ("url", "title", "part"))
    return Result(id=plain_id, url=url, title=title, part=part, origin=_origin(article), error=error)


def unread(article: Article, why: str) -> Result:
    """As the server words a part that its reader could not read."""
    return failure(article, why).model_copy(update={"reason": why, "reason_code": FAILED.code})


def _origin(article: Article) -> Origin | None:
    return next((known for known in get_args(Origin) if known == article.get("origin")), None)


def host(url: str) -> str:
    try:
        return (urlsplit(url if "//" in url else f"//{url}").hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def waiting_row(number: int, article: Article) -> Row:
    url = field(article, "url").strip()
    title = short_heading(field(article, "title") or field(article, "text") or url or field(article, "id"))
    return Row(number, number, title, url, host(url), origin=_origin(article))


def finished_row(row: Row, result: Result) -> Row:
    failed = result.error and result.verdict == "not_checked"
    labelled = result.ground == "ruling" and result.signals[0].name == "label" if result.signals else False
    fact_check, fact_note, fact_ruling = _closest_check(result.fact_checks)
    return row._replace(
        status="failed" if failed else result.verdict,
        ground=result.ground,
        tone=result.tone,
        stake=result.stake,
        origin=result.origin or row.origin,
        headline=STATUS_NAMES["failed"] if failed else result.headline,
        strength=result.strength,
        probability=result.probability,
        title=short_heading(result.title or row.title),
        url=result.url or row.url,
        site=result.source.site if result.source else host(result.url or row.url),
        reason=one_line(main_reason(result)),
        well_rated=bool(result.source and result.source.grade == "high"),
        sharers=len(result.sharers),
        fact_check=fact_check,
        fact_note=fact_note,
        fact_ruling=fact_ruling,
        ruled=RULED_AS.get(result.verdict) if labelled else None,
    )


def is_firm(check: FactCheck) -> bool:
    return check.match in _FIRM_MATCHES


def _closest_check(checks: list[FactCheck]) -> tuple[str, str, str | None]:
    """A loose match shows no rating, since that would read as a ruling on this row."""
    if not checks:
        return "", "", None
    check = next(filter(is_firm, checks), checks[0])
    publisher = one_line(check.publisher or "A fact-checker")
    if is_firm(check):
        return one_line(check.rating or "Checked"), publisher, check.ruling or "checked"
    return publisher, check.match_name, None
