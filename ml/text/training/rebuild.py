"""From the corpora to a model folder with its card."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ml.errors import require_extra
from ml.files import replacing
from ml.text.rhetoric import Rhetoric
from ml.text.training.card import write_card
from ml.text.training.examples import Examples
from ml.text.training.fitting import Fit
from ml.text.training.mix import read_mix
from ml.text.training.out_of_fold import write_out_of_fold
from ml.text.training.sentences import CLAIM_FILE, TECHNIQUE_FILE, read_sentences
from ml.text.training.words import BASE_MODEL, WordVectors, pretrained_vectors

OUT_OF_FOLD_FILE = "out-of-fold.jsonl"
_DRAWS = 3


def rebuild(
    data: Path,
    out: Path,
    cache: Path,
    progress: Callable[[str], None],
    vectors: WordVectors = pretrained_vectors,
    teacher: str = BASE_MODEL,
) -> Path:
    """Leaves `out` alone until all is done.

    Returns the file of every article's score from models that never read its publisher.
    """
    progress("Reading the corpora")
    techniques, claims = read_sentences(data, TECHNIQUE_FILE), read_sentences(data, CLAIM_FILE)
    if techniques and claims:
        require_extra("train", "Learning techniques and claims")
    fit = Fit(Examples(read_mix(data)), vectors, _DRAWS, progress)
    if techniques and claims:
        from ml.text.training.distilling import distil

        rhetoric = distil(techniques, claims, fit.space, teacher, progress)
    else:
        progress(f"Without {TECHNIQUE_FILE} and {CLAIM_FILE} in sentences, no technique or claim is learned.")
        rhetoric = Rhetoric.silent(len(fit.space.lexicon.forms))
    cache.mkdir(parents=True, exist_ok=True)
    write_out_of_fold(cache / OUT_OF_FOLD_FILE, fit)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        fit.write(folder, rhetoric)
        progress("Measuring the model for its card")
        write_card(folder, fit, data)
        out.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            with replacing(out / path.name) as draft:
                shutil.copyfile(path, draft)
    return cache / OUT_OF_FOLD_FILE
