from typing import get_args

import click
from pydantic import ValidationError

from ml.schema.desk import NewRuling, Publishing, Rating
from ml.schema.validation import describe
from ml.support.errors import InputError
from server.cli._home import in_home, operator
from server.cli._output import print_table, when
from server.cli._progress import run_job
from server.desk import publishing, rulings
from server.desk.applying import overlapping_rulings
from server.desk.claim_review import as_json, claim_review

ID = click.IntRange(1, 2**31 - 1)


@click.group()
def command() -> None:
    """Rule on a claim once, and everyone who checks it gets the answer."""


@command.command()
@click.argument("claim")
@click.option("--rating", required=True, type=click.Choice(get_args(Rating), case_sensitive=False))
@click.option("--why", required=True, metavar="TEXT", help="The reason, which readers are told.")
@click.option("--evidence", multiple=True, metavar="URL", help="A link that bears it out. Repeat for more.")
@click.option("--article", "article_url", metavar="URL", help="Your own article about it.")
@click.option("--case", type=ID, metavar="ID", help="The desk's case that it settles.")
@in_home
def add(**given: object) -> None:
    """Rule on CLAIM, worded as its believers put it."""
    try:
        new = NewRuling.model_validate(given)
    except ValidationError as error:
        raise InputError(describe(error)) from None
    # Named and not refused, since a claim's variants may deserve different ratings.
    overlapping = overlapping_rulings(new.claim)
    ruling = rulings.add(new, operator())
    click.echo("\n".join([f"Added ruling {ruling.id}.", *overlapping]))
    if outcome := (run_job(**rulings.applying_job(ruling)).result or {}).get("outcome"):
        click.echo(outcome)


@command.command("list")
@in_home
def list_rulings() -> None:
    """List the rulings, newest first."""
    rows = [
        (r.id, v.rating, "withdrawn" if v.withdrawn else "standing", v.claim, v.by, when(v.at))
        for r in rulings.newest()
        for v in [r.current]
    ]
    print_table(("Id", "Rating", "State", "Claim", "By", "When"), rows)


@command.command()
@click.argument("ruling_id", metavar="ID", type=ID)
@in_home
def withdraw(ruling_id: int) -> None:
    """Withdraw a ruling with its labels. Its history is kept."""
    rulings.withdraw(ruling_id, operator())
    click.echo(f"Ruling {ruling_id} is withdrawn.")


@command.command()
@in_home
def export() -> None:
    """Print every standing ruling as ClaimReview JSON, which `import factchecks` reads."""
    address = publishing.server_address()
    reviews = [claim_review(ruling, address) for ruling in rulings.standing()]
    click.echo(as_json(reviews).encode())


@command.command()
@click.option("--feed/--no-feed", default=None, help="Let anyone who can reach the server read the rulings.")
@click.option("--name", help="The name that rulings appear under.")
@in_home
def publish(feed: bool | None, name: str | None) -> None:
    """Name the publisher, or turn the public feed on or off. With no option, show both."""
    before = publishing.current()
    try:
        wanted = Publishing(publisher=name or before.publisher, feed=before.feed if feed is None else feed)
    except ValidationError as error:
        raise InputError(describe(error)) from None
    if wanted != before:
        rulings.set_publishing(wanted)
    where = f"on, at {publishing.server_address()}/rulings/feed.atom" if wanted.feed else "off"
    click.echo(f"Rulings appear under the name “{publishing.current().publisher}”. The feed is {where}.")
