"""A link that leads to a PDF or a picture, which is read as the same file would be."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ml.inputs.parts import Context
from ml.inputs.readers import pdf, picture, reader_for
from ml.inputs.readers.base import File
from ml.schema.parts import Part
from ml.schema.reasons import FAILED, FILE
from server.reading.fetch import Reply
from server.reading.page import Page

MAX_BYTES = 30_000_000

_NAMES = {"pdf": "The linked PDF", "picture": "The linked picture"}


def may_be_media(content_type: str) -> bool:
    return content_type.startswith("image/") or "pdf" in content_type or "octet-stream" in content_type


def read_media(reply: Reply) -> Page:
    with TemporaryDirectory(prefix="factlight-") as folder:
        path = Path(folder, "linked.pdf" if "pdf" in reply.content_type else "linked")
        path.write_bytes(reply.body)
        reader = reader_for(path)
        if reader is None or reader not in (pdf.READER, picture.READER):
            return Page(reply.url, reason=FILE)
        [part] = reader.read(File(path, _NAMES[reader.origin or ""]), Context())
    assert isinstance(part, Part)
    if part.error:
        return Page(reply.url, reason=FAILED.saying(part.error), origin=reader.origin)
    return Page(
        reply.url, text=part.article["text"], origin=reader.origin, notes=tuple(part.article["notes"])
    )
