"""From labelled sentences to the shipped network for techniques and claims, by way of a teacher."""

from collections.abc import Callable, Sequence

import numpy as np

from ml.research.text_model.linear import NgramSpace
from ml.research.text_model.sentences import LabelledSentence, unlabelled_sentences
from ml.research.text_model.student import Student
from ml.research.text_model.teacher import Teacher
from ml.text.rhetoric import CLAIM, LABELS, TECHNIQUES, Rhetoric


def distil(
    of_techniques: Sequence[LabelledSentence],
    of_claims: Sequence[LabelledSentence],
    space: NgramSpace,
    base: str,
    progress: Callable[[str], None],
) -> Rhetoric:
    """People labelled too few sentences for a small network, so the teacher labels many more."""
    corpora = (of_techniques, TECHNIQUES), (of_claims, (CLAIM,))
    taught = [(row, sought) for corpus, sought in corpora for row in corpus if row.split == "train"]
    rows = [row for row, _ in taught]
    known = np.array(
        [[label in row.labels if label in sought else np.nan for label in LABELS] for row, sought in taught]
    )
    teacher = Teacher(base)
    teacher.learn(rows, known, progress)

    lines = unlabelled_sentences(space.examples)
    progress(f"The teacher labels {len(rows) + len(lines):,} sentences")
    chances = teacher.chances([row.text for row in rows] + [line.original for line in lines])
    chances[: len(rows)] = np.nanmean([chances[: len(rows)], known], axis=0)

    progress("Training the student")
    student = Student(space.lexicon, space.vectors)
    tokens = [row.tokens for row in rows] + [line.tokens for line in lines]
    student.learn([space.lexicon.numbers(own) for own in tokens], chances)
    return student.served()
