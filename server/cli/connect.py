import click

from server.cli._home import in_home
from server.collectors import logins
from server.collectors.platforms import PLATFORMS
from server.settings import SETTINGS_FILE, current_settings


@click.command()
@click.argument("platform", type=click.Choice(list(PLATFORMS)))
@click.option("--remove", is_flag=True, help="Forget its settings instead.")
@in_home
def command(platform: str, remove: bool) -> None:
    """Ask for a platform's credentials and save them, so that `collect` can use it."""
    home, collector = current_settings().home, PLATFORMS[platform]
    if remove:
        logins.forget(home, platform)
        click.echo(f"{collector.title}'s settings are removed from {home / SETTINGS_FILE}.")
        return
    click.echo(collector.terms)
    answers = {
        asked.name: click.prompt(
            asked.question, asked.value, hide_input=asked.secret, show_default=bool(asked.value)
        )
        for asked in logins.questions(home, platform)
    }
    logins.save(home, platform, answers)
    click.echo(f"Saved in {home / SETTINGS_FILE}. Try it with: factlight collect URL")
