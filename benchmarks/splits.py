"""Writing part of a corpus as a corpus of its own."""

import json
from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from ml.corpora.folder import Corpus


def write_part(corpus: Corpus, folder: Path, tenths: Callable[[int], bool]) -> Path:
    """The stories whose hash falls in the chosen tenths, with their engagements."""
    chosen = {a.id for a in corpus.articles() if tenths(crc32((a.story or a.id).encode()) % 10)}
    folder.mkdir(parents=True)
    for stem, key in (("articles", "id"), ("engagements", "article_id")):
        with (folder / f"{stem}.jsonl").open("wb") as file:
            file.writelines(line + b"\n" for _, line in corpus.lines(stem) if json.loads(line)[key] in chosen)
    return folder
