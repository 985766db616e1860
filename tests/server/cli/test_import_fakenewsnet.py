from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from sqlalchemy import select

from server.database.connection import db
from server.database.tables.articles import Article
from tests.ml.corpora.test_fakenewsnet import FIRST, write_crawl, write_table


@pytest.fixture
def tables(tmp_path):
    folder = tmp_path / "dataset"
    write_table(folder / "politifact_fake.csv", ["politifact1", "hoax.example/moon", "Moon gone", FIRST + 9])
    write_table(folder / "gossipcop_real.csv", ["gossipcop-2", "stars.example/a", "Wed", "1.23457E+18"])
    return folder


@pytest.mark.parametrize("order", [1, -1])
def test_tables_and_crawl_join_in_either_order(app, cli, tables, tmp_path, order):
    for path in [tables, write_crawl(tmp_path / "crawl")][::order]:
        result = cli("import", "fakenewsnet", path)
        assert result.exit_code == 0, result.output
    with app.app_context():
        stored = db.session.execute(select(Article.label, Article.site, Article.text).order_by(Article.label))
        assert stored.all() == [("fake", "hoax.example", "The moon is gone."), ("real", "stars.example", "")]
    again = cli("import", "fakenewsnet", tables, tmp_path / "crawl")
    assert "Added 0 articles, 0 labels, 0 engagements, 0 accounts" in again.stdout
    assert '"fake_stories":1' in cli("account", "x:7", "--format", "jsonl").stdout.replace(" ", "")


def test_says_how_to_fill_in_tweet_ids_and_that_some_were_rounded(cli, tables):
    printed = cli("import", "fakenewsnet", tables).stdout
    assert "--tweet-ids" in printed
    assert "spreadsheet" in printed


def test_a_table_is_downloaded_from_its_address(cli, tables):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tables)) as site:
        Thread(target=site.handle_request, daemon=True).start()
        result = cli(
            "import", "fakenewsnet", f"http://127.0.0.1:{site.server_port}/politifact_fake.csv?raw=1"
        )
    assert "Added 1 articles, 1 labels" in result.stdout
