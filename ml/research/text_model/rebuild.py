"""From the corpora to a model folder with its card."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ml.research.text_model.card import write_card
from ml.research.text_model.examples import Examples
from ml.research.text_model.fitting import Fit
from ml.research.text_model.mix import read_mix
from ml.research.text_model.out_of_fold import write_out_of_fold
from ml.research.text_model.sentences import CLAIM_FILE, TECHNIQUE_FILE, read_sentences
from ml.research.text_model.words import BASE_MODEL, WordVectors, pretrained_vectors
from ml.support.errors import require_extra
from ml.support.files import replacing
from ml.text.model import TextModel
from ml.text.rhetoric import Rhetoric

OUT_OF_FOLD_FILE = "out-of-fold.jsonl"
_DRAWS = 3


def rebuild(
    data: Path,
    out: Path,
    cache: Path,
    progress: Callable[[str], None],
    vectors: WordVectors = pretrained_vectors,
    teacher: str = BASE_MODEL,
    kept: TextModel | None = None,
) -> Path:
    """Leaves `out` alone until all is done. With `kept`, that model's lexicon and sentence network stay.

    Returns the file of every article's score from models that never read its publisher.
    """
    progress("Reading the corpora")
    techniques, claims = read_sentences(data, TECHNIQUE_FILE), read_sentences(data, CLAIM_FILE)
    if techniques and claims and not kept:
        require_extra("train", "Learning techniques and claims")
    fit = Fit(Examples(read_mix(data)), vectors, _DRAWS, progress, kept.lexicon if kept else None)
    if kept:
        rhetoric = kept.rhetoric
    elif techniques and claims:
        from ml.research.text_model.distilling import distil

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
