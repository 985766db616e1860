import pytest

from tests.ml.claims.samples import lines
from tests.server.evidence.ratings.publisher import publisher

__all__ = ["publisher"]


@pytest.fixture(autouse=True)
def _no_downloads(publisher):
    """Every default address leads to the stand-in publisher."""


@pytest.fixture
def load(cli, tmp_path):
    """Imports rows, or a file's text."""

    def load(*rows, text=None, options=()):
        (tmp_path / "checks.jsonl").write_text(text or lines(*rows), encoding="utf-8")
        return cli("import", "factchecks", tmp_path / "checks.jsonl", *options)

    return load
