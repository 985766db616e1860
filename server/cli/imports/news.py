import click

from server.cli._home import in_home
from server.cli.imports._evidence import import_with_progress, origins_argument, stop_option
from server.evidence.downloads import feeds
from server.evidence.downloads.download import Progress
from server.evidence.downloads.fetching import files_in


@click.command()
@origins_argument
@stop_option
@in_home
def command(origins: tuple[str, ...], stop_refreshing: bool) -> None:
    """Import recent news: RSS, Atom, or JSON Lines with url, title, published and optionally text.

    With no argument, reads about 40 outlets' feeds and keeps following them. Only reports of the last 90
    days from well-rated sites are kept, so import the site ratings first.
    """
    from server.evidence.news.following import follow_news
    from server.evidence.news.importing import import_news

    if stop_refreshing:
        feeds.stop_refreshing([feeds.NEWS])
        click.echo("The news feeds are no longer read. Stored reports stay until they are 90 days old.")
        return

    def import_one(origin: str, progress: Progress) -> str:
        return import_news(origin, progress) if origins else follow_news(progress)

    import_with_progress(files_in(origins, "*.json*", "*.xml", "*.rss", "*.atom") or [feeds.NEWS], import_one)
