from typing import get_args

import click

from ml.schema.values import Grade
from ml.support.errors import InputError
from server.cli._home import in_home
from server.cli._output import plain, print_table
from server.evidence.ratings import overrides
from server.evidence.ratings.lookup import current_ratings


@click.command()
@click.argument("site", required=False)
@click.argument("grade", required=False, type=click.Choice(get_args(Grade)))
@click.option("--note", default="", help="Why; shown to readers.")
@click.option("--remove", is_flag=True, help="Go back to what the lists say.")
@in_home
def command(site: str | None, grade: Grade | None, note: str, remove: bool) -> None:
    """Show a site's rating, or override it with a grade. With no site, list the overrides."""
    if (note and not grade) or (remove and (grade or not site)):
        raise click.UsageError("Give SITE GRADE [--note TEXT], or SITE --remove.")
    if site is None:
        rows = [(row.site, row.grade, row.date, row.note) for row in overrides.all_overrides()]
        print_table(("site", "grade", "date", "note"), rows)
        return
    if grade:
        overrides.set_override(site, grade, note)
    elif remove and not overrides.remove_override(site):
        raise InputError("That site has no override.")
    click.echo(plain(current_ratings().rate(site).summary) or "No imported list rates this site.")
