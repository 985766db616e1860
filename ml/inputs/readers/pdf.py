"""A PDF, as one text."""

from collections.abc import Iterator

from ml.inputs.decoding.process import FOR_PICTURES
from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.readers.media import decoded_part
from ml.schema.parts import Part


def read(file: File, context: Context) -> Iterator[Part]:
    yield decoded_part(FOR_PICTURES, "pdf", context.thumbnails, file, context)


READER = Reader({"application/pdf": (".pdf",)}, read, "pdf")
