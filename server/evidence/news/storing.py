"""Storing the reports that count: recent ones, from well-rated sites."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from ml.claims.coverage.items import Item
from ml.claims.coverage.reports import headline_and_summary
from ml.claims.factchecks.appearances import page_of
from ml.inputs.urls import full_url, is_front_page, site_of, valid_url
from ml.schema.display import counted
from ml.schema.inputs import MAX_URL_CHARS
from ml.schema.reasons import OTHER_LANGUAGE
from server.database.connection import chunks, db, upsert, write_lock
from server.database.tables.evidence import StoredReport
from server.evidence.news import KEPT_DAYS
from server.evidence.ratings.lookup import current_ratings
from server.reading import Page

_BATCH = 2_000  # rows in a transaction, so that other writers never wait long
_KEPT, _CLOCK_ERROR = timedelta(KEPT_DAYS), timedelta(1)
_SITES_NAMED = 3


class Intake:
    """Stores the items that count, and says what it left out."""

    def __init__(self) -> None:
        self.stored = 0
        self.left_out = Counter[str]()
        self._unrated = Counter[str]()
        self._ratings, self._now = current_ratings(), datetime.now(UTC)

    def add(self, items: Iterable[Item]) -> None:
        """A report that is known is updated, as outlets correct their headlines."""
        for some in chunks(filter(None, map(self._row, items)), _BATCH):
            rows = {row["key"]: row for row in some}
            statement = upsert(StoredReport)
            new = statement.excluded
            changed = (StoredReport.title != new.title) | (StoredReport.summary != new.summary)
            statement = statement.on_conflict_do_update(
                index_elements=["key"],
                set_={name: new[name] for name in ("title", "summary", "published")},
                where=changed | (StoredReport.published != new.published),
            )
            write_lock()
            db.session.execute(statement, [*rows.values()])
            db.session.commit()
            self.stored += len(rows)

    def count_usable(self, items: Iterable[Item]) -> int:
        return sum(self._row(item) is not None for item in items)

    def remarks(self) -> list[str]:
        reasons = [f"{count:,} {reason}" for reason, count in self.left_out.items()]
        if self._unrated:
            sites = [site for site, _ in self._unrated.most_common(_SITES_NAMED)]
            more = f" and {len(self._unrated) - len(sites):,} more" if len(self._unrated) > len(sites) else ""
            reasons.append(
                f"{self._unrated.total():,} from sites that are not rated well ({', '.join(sites)}{more})"
            )
        remarks = [f"Left out {'; '.join(reasons)}."] if reasons else []
        if self._unrated:
            lists = "" if self._ratings.lists else "run `factlight import sources`, or "
            remarks.append(
                f"To count a site, {lists}rate it with `factlight rate SITE high`, and import again."
            )
        return remarks

    def outcome(self) -> str:
        return " ".join([f"Imported {counted(self.stored, 'news report')}.", *self.remarks()])

    def _row(self, item: Item) -> dict[str, object] | None:
        url = valid_url(item.url) if len(item.url) <= MAX_URL_CHARS else None
        if not url or is_front_page(url) or not item.title.strip():
            self.left_out["without a link to an article or a title"] += 1
        elif item.published is None:
            self.left_out["without a date that can be read, such as 2027-01-31"] += 1
        elif item.published < self._now - _KEPT:
            self.left_out[f"older than {KEPT_DAYS} days"] += 1
        elif item.published > self._now + _CLOCK_ERROR:
            self.left_out["dated in the future"] += 1
        elif self._ratings.brief(site := site_of(url), url).grade != "high":
            self._unrated[site] += 1
        else:
            title, summary = headline_and_summary(item.title, item.text)
            words = {"title": title, "summary": summary, "published": item.published.timestamp()}
            return {"key": page_of(url), "url": full_url(url), "site": site, **words}
        return None


def add_pages(pages: Sequence[Page]) -> None:
    """Pages that Watch fetched itself, never ones that a reader sent. A job indexes them."""
    articles = (page for page in pages if page.url and page.text and page.reason in (None, OTHER_LANGUAGE))
    Intake().add(Item(page.url or "", page.title, page.text, page.published) for page in articles)
