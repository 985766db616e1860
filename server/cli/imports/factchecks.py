from pathlib import Path

import click

from server.cli._home import in_home
from server.cli.imports._evidence import force_option, import_with_progress, origins_argument, stop_option
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress
from server.evidence.downloads.fetching import files_in


def _point_to_models(context: click.Context, option: click.Parameter, folder: str | None) -> None:
    if folder:
        from ml.claims.models.sources import ENCODER, ENTAILMENT

        raise click.UsageError(
            f"--encoder is now --models, and takes a folder with copies of {ENCODER.weights.repository} "
            f"and {ENTAILMENT.weights.repository}. The old encoder is no longer used."
        )


@click.command()
@origins_argument
@force_option
@stop_option
@click.option(
    "--models",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with copies of the two claim models' repositories, for a machine that cannot fetch them.",
)
@click.option("--encoder", hidden=True, expose_value=False, callback=_point_to_models)
@in_home
def command(origins: tuple[str, ...], force: bool, stop_refreshing: bool, models: Path | None) -> None:
    """Import fact-checks: ClaimReview, a reply of Google's API, a web page, CSV or JSON Lines.

    With no argument, fetches the Data Commons feed (about 200 MB) and fact-checkers' own feeds, and keeps
    them fresh. The first import also fetches the claim models (about 1,050 MB).
    """
    from server.evidence.claim_models import fetch_models
    from server.evidence.factchecks.following import follow
    from server.evidence.factchecks.importing import import_checks
    from server.evidence.factchecks.publishers import PublisherSettings

    if stop_refreshing:
        feeds.stop_refreshing([feeds.CLAIM_REVIEW, feeds.OWN_FEEDS])
        click.echo("The fact-checks stay in use and are no longer fetched.")
        return
    if models:
        fetch_models(lambda done, text: None, models)

    def import_one(origin: str, progress: Progress) -> str:
        return follow(progress)[1] if origin == feeds.OWN_FEEDS else import_checks(origin, progress, force)

    files = files_in(origins, "*.json*", "*.htm*", "*.csv", preferred="factchecks.jsonl*")
    own_feeds = [feeds.OWN_FEEDS] if PublisherSettings.load().feeds else []
    import_with_progress(files or [feeds.CLAIM_REVIEW, *own_feeds], import_one)
