import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.server.evidence.ratings.publisher import publisher

__all__ = ["publisher"]

OUTLETS = ("courier.org", "courier.co.uk", "gazette.org", "herald.org")


def days_ago(days):
    return datetime.now(UTC) - timedelta(days)


def report(site, title, days=1, **rest):
    path = "-".join(title.lower().split()[:6]).strip("?")
    return {
        "url": f"https://{site}/news/{path}",
        "title": title,
        "published": days_ago(days).isoformat(),
    } | rest


@pytest.fixture
def rated(cli):
    for site in OUTLETS:
        assert cli("rate", site, "high").exit_code == 0


@pytest.fixture
def load_news(rated, cli, tmp_path):
    def load(*rows):
        (tmp_path / "news.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return cli("import", "news", tmp_path / "news.jsonl")

    return load
