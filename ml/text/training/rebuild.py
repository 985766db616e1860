"""From the corpora to a model folder with its card."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from ml.text.model import TextModel
from ml.text.training import measuring
from ml.text.training.card import write_card
from ml.text.training.encoders import FoldEncoders
from ml.text.training.examples import Example
from ml.text.training.fitting import ENCODER_STEPS, Fit, require_variety
from ml.text.training.mix import read_mix
from ml.text.training.network import BASE_MODEL
from ml.text.training.workshop import whole_file, workshop_for

OUT_OF_FOLD_FILE = "out-of-fold.jsonl"
_DRAWS = 3


def rebuild(
    data: Path,
    out: Path,
    cache: Path,
    progress: Callable[[str], None],
    base: str = BASE_MODEL,
    steps: int = ENCODER_STEPS,
) -> Path:
    """Goes on from the checkpoints in `cache`, and leaves `out` alone until all is done.

    Returns the file of every article's score from models that never read its publisher.
    """
    progress("Reading the corpora")
    read = [(story, Example.of(story)) for story in read_mix(data)]
    stories = [story for story, example in read if example.lines]
    examples = [example for _, example in read if example.lines]
    require_variety(examples)
    work = workshop_for(cache, base, steps, examples)
    encoders = FoldEncoders(examples, work, progress, base, steps)
    fit = Fit(examples, encoders, _DRAWS, work, progress)
    _write_out_of_fold(work / OUT_OF_FOLD_FILE, fit)
    with TemporaryDirectory(dir=work) as temporary:
        folder = Path(temporary)
        fit.write(folder)
        progress("Measuring the model for its card")
        outside, model = measuring.outside_stories(data), TextModel.load(folder)
        by_corpus = {name: measuring.outside_figures(model, own) for name, own in outside.items()}
        write_card(folder, fit, stories, by_corpus, measuring.probe_figures(fit, encoders, folder, outside))
        out.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            with whole_file(out / path.name) as partial:
                shutil.copyfile(path, partial)
    return work / OUT_OF_FOLD_FILE


def _write_out_of_fold(path: Path, fit: Fit) -> None:
    draw, calibration, words = fit.draws[0], fit.calibration, fit.facts.words
    columns = draw.log_odds(calibration, words).tolist(), draw.is_satire(calibration, words).tolist()
    rows = (
        {"corpus": e.corpus, "id": e.id, "label": e.label, "publisher": e.publisher}
        | {"log_odds": log_odds, "satire": satire}
        for e, log_odds, satire in zip(fit.space.examples, *columns, strict=True)
    )
    path.write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in rows))
