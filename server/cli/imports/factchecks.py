from pathlib import Path

import click

from server.cli._home import in_home
from server.cli.imports._evidence import force_option, import_with_progress, origins_argument, stop_option
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress
from server.evidence.downloads.fetching import files_in


@click.command()
@origins_argument
@force_option
@stop_option
@click.option(
    "--encoder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A copy of the sentence encoder's repository, for a machine that cannot fetch it.",
)
@in_home
def command(origins: tuple[str, ...], force: bool, stop_refreshing: bool, encoder: Path | None) -> None:
    """Import fact-checks: ClaimReview, a reply of Google's API, a web page, CSV or JSON Lines.

    With no argument, fetches the Data Commons feed (about 200 MB) and fact-checkers' own feeds, and keeps
    them fresh.
    """
    from ml.claims.encoder import from_folder
    from server.evidence.factchecks.following import follow
    from server.evidence.factchecks.importing import import_checks, install_encoder
    from server.evidence.factchecks.publishers import PublisherSettings

    if stop_refreshing:
        feeds.stop_refreshing([feeds.CLAIM_REVIEW, feeds.OWN_FEEDS])
        click.echo("The fact-checks stay in use and are no longer fetched.")
        return
    if encoder:
        install_encoder(*from_folder(encoder))

    def import_one(origin: str, progress: Progress) -> str:
        return follow(progress)[1] if origin == feeds.OWN_FEEDS else import_checks(origin, progress, force)

    files = files_in(origins, "*.json*", "*.htm*", "*.csv", preferred="factchecks.jsonl*")
    own_feeds = [feeds.OWN_FEEDS] if PublisherSettings.load().feeds else []
    import_with_progress(files or [feeds.CLAIM_REVIEW, *own_feeds], import_one)
