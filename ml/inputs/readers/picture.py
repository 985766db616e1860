"""Screenshots, memes and photographs of words."""

from collections.abc import Iterator

from ml.inputs.decoding.process import FOR_PICTURES
from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.readers.media import decoded_part
from ml.schema.parts import Part


def read(file: File, context: Context) -> Iterator[Part]:
    yield decoded_part(FOR_PICTURES, "picture", context.thumbnails, file, context)


READER = Reader(
    {
        "image/png": (".png",),
        "image/jpeg": (".jpg", ".jpeg", ".jfif"),
        "image/webp": (".webp",),
        "image/heic": (".heic", ".heif"),
        "image/avif": (".avif",),
        "image/gif": (".gif",),
        "image/bmp": (".bmp",),
        "image/tiff": (".tif", ".tiff"),
    },
    read,
    "picture",
)
