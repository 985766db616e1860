import os

import click

from server.cli._home import in_home
from server.collectors import logins
from server.collectors.platforms import PLATFORMS
from server.settings import SETTINGS_FILE, current_settings
from server.settings_file import write_settings
from server.tipline.settings import TelegramSettings

_TOKEN_VARIABLE = "FACTLIGHT_TELEGRAM_TOKEN"
_TELEGRAM_TERMS = (
    "In Telegram, send /newbot to @BotFather, which gives you a token. Anyone who finds the bot can then "
    "have messages checked on this server, and ask your desk. Telegram sees those chats."
)


@click.command()
@click.argument("platform", type=click.Choice([*PLATFORMS, "telegram"]))
@click.option("--remove", is_flag=True, help="Forget its settings instead.")
@in_home
def command(platform: str, remove: bool) -> None:
    """Ask for a platform's credentials and save them, so that `collect` can use it.

    For telegram it asks for a bot's token. `factlight serve` then runs that bot as the desk's tip-line.
    """
    if platform != "telegram":
        _connect_collector(platform, remove)
    elif remove:
        _disconnect_telegram()
    else:
        _connect_telegram()


def _connect_telegram() -> None:
    from server.tipline.client import bot_name  # the library is slow to import

    home = current_settings().home
    click.echo(_TELEGRAM_TERMS)
    token = os.environ.get(_TOKEN_VARIABLE) or click.prompt("The bot's token", hide_input=True)
    settings = TelegramSettings.load(telegram_token=token)
    name = bot_name(settings)
    # The address is saved with the token, which must never go to another server.
    write_settings(home, {"telegram_token": token, "telegram_url": settings.telegram_url})
    click.echo(f"Connected {name}, and saved its token in {home / SETTINGS_FILE}.")
    click.echo("It answers for as long as `factlight serve` runs. A server that is running needs no restart.")


def _disconnect_telegram() -> None:
    write_settings(current_settings().home, {"telegram_token": "", "telegram_url": ""})
    still = f" {_TOKEN_VARIABLE} is still set; unset it too." if os.environ.get(_TOKEN_VARIABLE) else ""
    click.echo(f"The bot's token is removed from {current_settings().home / SETTINGS_FILE}.{still}")


def _connect_collector(platform: str, remove: bool) -> None:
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
