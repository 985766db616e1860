from functools import partial

import click

from ml.sites.publishers import PUBLISHERS
from server.cli._home import in_home
from server.cli.imports._evidence import force_option, import_with_progress, origins_argument, stop_option
from server.evidence.downloads import feeds
from server.evidence.downloads.fetching import DEFAULT_LISTS, files_in


@click.command()
@origins_argument
@force_option
@stop_option
@in_home
def command(origins: tuple[str, ...], force: bool, stop_refreshing: bool) -> None:
    """Import site ratings: the Lin, CRED-1 or Iffy list.

    With no argument, fetches Lin and CRED-1 and keeps them fresh. So does a name: lin, cred1 or iffy.
    """
    from server.evidence.ratings.importing import import_list

    if stop_refreshing:
        feeds.stop_refreshing(list(PUBLISHERS))
        click.echo("The ratings stay in use and are no longer fetched.")
    else:
        import_with_progress(
            files_in(origins, "*.csv", "*.txt") or DEFAULT_LISTS, partial(import_list, force=force)
        )
