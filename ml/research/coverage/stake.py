"""Fits the model of what a text bears on: python -m ml.research.coverage.stake CORPORA

A classifier over the sentence encoder learns from the examples in stake_examples.txt. It labels real claims
and headlines in many languages, and the shipped model learns those labels from the words alone.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from scipy.sparse import diags
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from ml.claims.coverage.stake import STAKES, WEIGHTS, opening_terms
from ml.claims.factchecks.published import Published
from ml.claims.models.runtime import Models, default_cache_folder, models_in
from ml.claims.passages import one_line
from ml.research.coverage.data import mainstream, rows_of

_CLASSES = ("none", *STAKES)
_HEADLINES = 10_000
_EXAMPLE_WEIGHT = 3
_LEAST_CHANCE = 0.15
_LEANING = 0.1  # log-odds. Sorting a harmless text too high costs less than burying a harmful one


class Lesson(NamedTuple):
    gist: str  # what the encoder reads
    title: str
    text: str = ""


def fit(corpora: Path, models: Models) -> None:
    examples, classes = _examples()
    teacher = LogisticRegression(C=10, max_iter=1_000).fit(models.encode(examples), classes)
    lessons = _lessons(corpora)
    chances = teacher.predict_proba(models.encode([one_line(lesson.gist) for lesson in lessons]))
    held = [opening_terms(lesson.title, lesson.text) for lesson in lessons]
    held += [opening_terms(example, "") for example in examples]
    chances = np.vstack([chances, _EXAMPLE_WEIGHT * np.eye(len(_CLASSES))[classes]])
    counter = CountVectorizer(analyzer=list, min_df=2)
    rows = diags([max(len(some), 1) ** -0.5 for some in held]) @ counter.fit_transform(held)
    # A text teaches each class as far as the encoder believes in it.
    texts, labels = np.nonzero(chances > _LEAST_CHANCE)
    student = LogisticRegression(C=20, max_iter=300).fit(rows[texts], labels, chances[texts, labels] ** 2)
    shipped = {
        "terms": counter.get_feature_names_out().astype(np.uint32),
        "weights": np.ascontiguousarray((student.coef_[1:] - student.coef_[0]).T, np.float16),
        "bias": (student.intercept_[1:] - student.intercept_[0] + _LEANING).astype(np.float32),
    }
    WEIGHTS.write_bytes(safetensors.numpy.save(shipped))


def _examples() -> tuple[list[str], list[int]]:
    examples, classes, current = [], [], 0
    for line in Path(__file__).with_name("stake_examples.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            current = _CLASSES.index(line.strip("[]"))
        elif line and not line.startswith("#"):
            examples.append(line)
            classes.append(current)
    return examples, classes


def _lessons(corpora: Path) -> list[Lesson]:
    names = ("checkthat2022-2a", "politifact-2023", "factckbr")
    checks = [row for name in names for row in rows_of(corpora, f"factchecks/{name}/factchecks.jsonl.gz")]
    claims = [Published(row["claim"], url=row.get("url")).statement for row in checks]
    posts = rows_of(corpora, "claims/checkthat2025/pairs.jsonl.gz")
    articles = [
        *mainstream(corpora)[:_HEADLINES],
        *rows_of(corpora, "web-other-languages/*/articles.jsonl.gz"),
    ]
    return [
        *(Lesson(claim, claim) for claim in dict.fromkeys([*claims, *(row["claim"] for row in posts)])),
        *(Lesson(row["claim"], "", row["post"]) for row in posts),
        *(Lesson(row["title"], row["title"], row.get("text", "")) for row in articles if row.get("title")),
    ]


if __name__ == "__main__":
    fit(Path(sys.argv[1]), models_in(default_cache_folder()))
