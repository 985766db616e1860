"""What the readers of pictures, PDFs and recordings share: running a decoder, and making its part."""

from ml.inputs.decoding.image_text import Decoded
from ml.inputs.decoding.process import DecoderProcess
from ml.inputs.language import detect_language
from ml.inputs.readers.base import Context, File
from ml.schema.parts import MAX_UPLOAD_BYTES, Part
from ml.support.errors import InputError


def decoded_part(process: DecoderProcess, decoder: str, option: object, file: File, context: Context) -> Part:
    """`decoder` is a module of ml.inputs.decoding. A picture with no words still keeps its thumbnail."""
    found = Decoded()

    def report() -> None:
        context.progress(file.at(found.get("progress", 0)), f"Reading {file.name}")

    try:
        if file.path.stat().st_size > MAX_UPLOAD_BYTES:
            raise InputError(f"is too large: the limit is {MAX_UPLOAD_BYTES // 1_000_000} MB.")
        steps = process.run(
            f"ml.inputs.decoding.{decoder}:decode", str(file.path.resolve()), option, tick=report
        )
        for step in steps:
            found.update(step)
    except InputError as error:
        return Part({}, error=f"{file.name} {error}", thumbnail=found.get("thumbnail"))
    return Part(
        {"text": found["text"], "notes": found["notes"]},
        language=found.get("language") or detect_language(found["text"]),
        thumbnail=found.get("thumbnail"),
    )
