from contextlib import ExitStack
from pathlib import Path, PurePosixPath

import click

from ml.corpora.fakenewsnet.export import write_corpus
from ml.corpora.fakenewsnet.rows import FakeNewsNet, label_in_name
from ml.support.errors import InputError
from server.cli._home import in_home, operator
from server.cli._progress import counting
from server.collectors.bare_tweets import remember
from server.database.connection import db
from server.evidence.downloads.download import is_address, local_copy
from server.store.corpora import import_corpus
from server.store.fakenewsnet import merge_with_stored

MAX_DOWNLOAD_BYTES = 200_000_000


def _local(origin: str, downloads: ExitStack) -> Path:
    if not is_address(origin):
        if not Path(origin).exists():
            raise InputError(f"{origin} does not exist.")
        return Path(origin)
    label = label_in_name(PurePosixPath(origin.partition("?")[0]).name)
    copy = downloads.enter_context(local_copy(origin, MAX_DOWNLOAD_BYTES, lambda share, step: None))
    return copy.rename(copy.with_name(f"downloaded_{label}.csv"))


@in_home
def _store(rows: FakeNewsNet) -> None:
    merge_with_stored(rows.name, rows.articles())
    with counting() as report:
        imported = import_corpus(rows, operator(), report)
    click.echo(imported)
    advice = remember({imported.article_ids[key]: cell for key, cell in rows.bare_tweet_ids().items()})
    db.session.commit()
    if advice:
        click.echo(advice)


@click.command()
@click.argument("origins", metavar="PATH_OR_URL...", nargs=-1, required=True)
@click.option(
    "--to",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a corpus folder for `factlight evaluate`, and leave the database alone.",
)
def command(origins: tuple[str, ...], folder: Path | None) -> None:
    """Import FakeNewsNet's CSV files and its crawler's folders, together or in any order."""
    with ExitStack() as downloads:
        rows = FakeNewsNet([_local(origin, downloads) for origin in origins])
    if folder:
        write_corpus(rows, folder)
        click.echo(f"Wrote {len(rows.rows):,} articles to {folder}.")
    else:
        _store(rows)
    if broken := rows.crawl.broken:
        click.echo(f"Unreadable files passed over: {len(broken):,}. The first is {min(broken)}.", err=True)
