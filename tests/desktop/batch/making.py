"""Batches with made-up results."""

from contextlib import closing

from desktop.batch import format
from desktop.batch.store import Batch
from ml.schema.inputs import ArticleInput
from ml.schema.parts import Part
from ml.schema.results import Result
from ml.schema.status import JobStatus


def made(tmp_path, articles):
    """A key that is no part of an article becomes a column of the user's."""
    path = tmp_path / "test.factlight"
    extras = ({key: a[key] for key in a if key not in ArticleInput.model_fields} for a in articles)
    format.create(path, "Test", map(Part, articles, extras))
    return closing(Batch(path))


def grouped(names):
    outcome = {"groups": names, "note": ""}
    return JobStatus(
        id="1", kind="", state="done", progress=1, message="", log=[], result=outcome, error=None
    )


def flagged(ground="wording", **fields):
    return Result(verdict="likely_false", ground=ground, probability=0.9, **fields)
