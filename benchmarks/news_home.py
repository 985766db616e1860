"""A data folder with real headlines as its recent news, for the benchmarks of coverage."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.processes import write_rows
from ml.schema.results import Result
from server.checking.articles import check, parse_row
from server.evidence.news.importing import import_news
from server.evidence.ratings.importing import import_list
from server.settings import Settings
from server.web.app import create_app
from tests.offline import OFFLINE

OUTLETS = 2_500


def quietly(done: float, step: str) -> None:
    """Progress that nobody watches."""


def report(number: int, title: str, text: str = "") -> dict[str, str]:
    """Each from another invented outlet, and from yesterday."""
    published = datetime.now(UTC) - timedelta(days=1)
    url = f"https://outlet{number % OUTLETS}.com/stories/report-{number}"
    return {"url": url, "title": title, "text": text[:1_000], "published": published.isoformat()}


def add_news(home: Path, reports: Iterable[dict[str, str]]) -> None:
    import_news(str(write_rows(home / "news.jsonl", reports)), quietly)


def checked(rows: Sequence[dict[str, Any]]) -> list[Result]:
    return check([parse_row(row) for row in rows])


@contextmanager
def news_home() -> Iterator[Path]:
    """Inside an app that rates the invented outlets well, and has this machine's claim models."""
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        os.environ.update(OFFLINE | {"FACTLIGHT_HOME": scratch, "FACTLIGHT_MODEL_CACHE": ""})
        with create_app(Settings.load()).app_context():
            (home / "lin.csv").write_text(
                "domain,pc1\n" + "".join(f"outlet{n}.com,0.9\n" for n in range(OUTLETS))
            )
            import_list(str(home / "lin.csv"), quietly)
            yield home
