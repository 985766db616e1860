"""Voice notes, and the sound of short videos."""

from collections.abc import Iterator

from ml.inputs.decoding.process import FOR_SPEECH
from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.readers.media import decoded_part
from ml.schema.parts import Part
from ml.support.errors import InputError, require_extra


def read(file: File, context: Context) -> Iterator[Part]:
    require_extra("voice", f"{file.name} is a recording, and listening to it")
    if context.speech_model is None:
        raise InputError(
            f"{file.name} is a recording, and there is no speech model yet. Run: factlight setup --only voice"
        )
    yield decoded_part(FOR_SPEECH, "speech", str(context.speech_model), file, context)


READER = Reader(
    {
        "audio/ogg": (".opus", ".ogg", ".oga"),
        "audio/mp4": (".m4a",),
        "audio/mpeg": (".mp3",),
        "audio/x-wav": (".wav",),
        "audio/aac": (".aac",),
        "audio/x-flac": (".flac",),
        "audio/amr": (".amr",),
        "video/mp4": (".mp4",),
        "video/x-m4v": (".m4v",),
        "video/quicktime": (".mov",),
        "video/webm": (".webm",),
        "video/3gpp": (".3gp",),
    },
    read,
    "recording",
)
