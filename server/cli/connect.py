import click

from server.cli._home import in_home
from server.collectors.platforms import PLATFORMS
from server.collectors.settings import is_secret, load_settings, save_settings
from server.settings import SETTINGS_FILE, current_settings


@click.command()
@click.argument("platform", type=click.Choice(list(PLATFORMS)))
@click.option("--remove", is_flag=True, help="Forget its settings instead.")
@in_home
def command(platform: str, remove: bool) -> None:
    """Ask for a platform's credentials and save them, so that `collect` can use it."""
    home, collector = current_settings().home, PLATFORMS[platform]
    if remove:
        save_settings(home, dict.fromkeys(collector.questions, ""))
        for session in home.glob(f"{platform}-*.session"):
            session.unlink()
        click.echo(f"{collector.title}'s settings are removed from {home / SETTINGS_FILE}.")
        return
    click.echo(collector.terms)
    current = load_settings(home)
    answers = {}
    for name, question in collector.questions.items():
        # Enter keeps a plain setting. It clears a secret, which might else go to a newly named server.
        default = "" if is_secret(name) or getattr(current, name) is None else str(getattr(current, name))
        answers[name] = click.prompt(
            question, default, hide_input=is_secret(name), show_default=bool(default)
        )
    save_settings(home, answers)
    click.echo(f"Saved in {home / SETTINGS_FILE}. Try it with: factlight collect URL")
