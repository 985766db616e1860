from typing import get_args

import click
from pydantic import ValidationError

from ml.claims.factchecks.ratings import Meaning
from ml.schema.validation import describe
from ml.support.errors import InputError
from server.cli._home import in_home
from server.cli._output import print_table
from server.evidence.factchecks import mappings
from server.store.rulings import refresh_all

_SHOWN = 100


@click.command()
@click.argument("rating", required=False)
@click.argument("meaning", required=False, type=click.Choice(get_args(Meaning), case_sensitive=False))
@click.option("--publisher", default="", help="Its site or name. A number needs one.")
@click.option("--remove", is_flag=True, help="Forget what the rating was said to mean.")
@in_home
def command(rating: str | None, meaning: Meaning | None, publisher: str, remove: bool) -> None:
    """Say what a fact-checker's rating means. With no rating, list those that are mapped or unknown."""
    if bool(rating) != (bool(meaning) or remove) or (meaning and remove):
        raise click.UsageError("Give RATING MEANING, or RATING --remove.")
    if not rating:
        mapped = [(m.rating, m.publisher or "all", m.meaning) for m in mappings.all_mappings()]
        unknown = [(u.rating, u.publisher, f"unknown, in {u.checks:,}") for u in mappings.unknown_ratings()]
        print_table(("rating", "publisher", "meaning"), mapped + unknown[:_SHOWN])
        return
    try:
        if meaning:
            mappings.set_mapping(mappings.MappedRating(rating=rating, publisher=publisher, meaning=meaning))
        elif not mappings.remove_mapping(mappings.Rating(rating=rating, publisher=publisher)):
            raise InputError("That rating is not mapped for that publisher.")
    except ValidationError as error:
        raise InputError(describe(error)) from None
    refresh_all()
    click.echo("Stored checks and later imports follow it." if meaning else "The mapping is removed.")
