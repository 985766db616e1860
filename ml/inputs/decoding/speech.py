"""Decoding a recording's sound with FFmpeg's libraries, and transcribing it with Whisper."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from ml.inputs.decoding.image_text import Decoded
from ml.support.errors import InputError

MAX_SECONDS = 30 * 60

_RATE = 16_000
# Without this, a playlist that is named like a recording would open other files, or the network.
_CONTAINERS = {"format_whitelist": "ogg,mov,mp3,wav,matroska,aac,flac,amr", "protocol_whitelist": "none"}
_TOO_LONG = f"is too long: the limit is {MAX_SECONDS // 60} minutes. Cut out the part with the claim."
_DOUBTFUL = -0.9  # a segment's mean log-probability; below it, Whisper is mostly guessing


def decode(path: str, model_folder: str) -> Iterator[Decoded]:
    sound, has_video = _sound(Path(path))
    segments, found = _model(model_folder).transcribe(
        sound,
        # Whisper invents words for silence and music, and then repeats them.
        vad_filter=True,
        condition_on_previous_text=False,
        beam_size=1,
        temperature=(0.0, 0.4),
    )
    heard = []
    for segment in segments:
        heard.append(segment)
        yield {"progress": min(segment.end / found.duration, 1)}
    text = "".join(segment.text for segment in heard).strip()
    if not any(map(str.isalpha, text)):
        raise InputError("has no speech in it. Type the claim that came with it.")
    minutes, seconds = divmod(round(found.duration), 60)
    notes = [f"Transcribed from {minutes}:{seconds:02} of sound. Names and numbers may be misheard."]
    if any(segment.avg_logprob < _DOUBTFUL for segment in heard):
        notes.append("Some of the speech was hard to make out, so compare the words with the recording.")
    if has_video:
        notes.append("Only the video's sound was checked. Its pictures were not watched.")
    yield {"text": text, "language": found.language, "notes": notes}


@lru_cache(1)
def _model(folder: str) -> Any:
    import psutil
    from faster_whisper import WhisperModel  # slow to import, so a bad file is refused first

    threads = min(psutil.cpu_count() or 1, 4)
    try:
        return WhisperModel(folder, "cpu", compute_type="int8", cpu_threads=threads, local_files_only=True)
    except (RuntimeError, ValueError):
        raise InputError(
            "cannot be transcribed, since the speech model is damaged. Run: factlight doctor"
        ) from None


def _sound(path: Path) -> tuple[NDArray[np.float32], bool]:
    """In mono, and whether there are moving pictures too."""
    try:
        with path.open("rb") as file, av.open(file, "r", container_options=_CONTAINERS) as container:
            if not container.streams.audio:
                raise InputError("has no sound, and Factlight does not watch videos. Type its claim.")
            if (container.duration or 0) > MAX_SECONDS * av.time_base:
                raise InputError(_TOO_LONG)
            resampler, pieces, samples = av.AudioResampler("s16", "mono", _RATE), [], 0
            for frame in chain(container.decode(audio=0), [None]):
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray()[0])
                    samples += piece.samples
                if samples > MAX_SECONDS * _RATE:  # a file's header may understate its length
                    raise InputError(_TOO_LONG)
            has_video = any(stream.frames > 1 or stream.average_rate for stream in container.streams.video)
    except av.FFmpegError:
        pieces = []
    if not pieces:
        raise InputError("is damaged or cut short, or is not a recording.")
    return np.concatenate(pieces).astype(np.float32) / np.float32(32768), has_video
