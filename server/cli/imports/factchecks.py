from functools import partial
from pathlib import Path

import click

from server.cli._home import in_home
from server.cli.imports._evidence import force_option, import_with_progress, origins_argument, stop_option
from server.evidence.downloads import feeds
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
    """Import fact-checks: ClaimReview, a reply of Google's API, a web page or JSON Lines.

    With no argument, fetches the Data Commons feed (about 200 MB) and keeps it fresh.
    """
    from ml.factchecks.encoder import from_folder
    from server.evidence.factchecks.importing import import_checks, install_encoder

    if stop_refreshing:
        feeds.stop_refreshing([feeds.CLAIM_REVIEW])
        click.echo("The fact-checks stay in use and are no longer fetched.")
        return
    if encoder:
        install_encoder(*from_folder(encoder))
    files = files_in(origins, "*.json*", "*.htm*", preferred="factchecks.jsonl*")
    import_with_progress(files or [feeds.CLAIM_REVIEW], partial(import_checks, force=force))
