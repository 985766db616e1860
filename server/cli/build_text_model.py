from pathlib import Path

import click
from platformdirs import user_cache_path

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=_FOLDER, help="Where to write the model. By default it replaces the shipped one.")
@click.option("--cache", type=_FOLDER, help="Where to write out-of-fold scores. By default, your cache.")
@click.option(
    "--keep-sentence-network",
    is_flag=True,
    help="Keep the shipped lexicon and the network for techniques and claims, and refit the rest.",
)
def command(data: Path, out: Path | None, cache: Path | None, keep_sentence_network: bool) -> None:
    """Rebuild the text model and its card from the corpora in DATA/web and DATA/sentences."""
    from ml.research.text_model.rebuild import rebuild
    from ml.text.model import SHIPPED, TextModel

    out, cache = out or SHIPPED, cache or user_cache_path("factlight") / "text-model"
    kept = TextModel.load() if keep_sentence_network else None
    scores = rebuild(data, out, cache, lambda message: click.echo(message, err=True), kept=kept)
    click.echo(f"The model and its card are in {out}.\nOut-of-fold scores are in {scores}.")
