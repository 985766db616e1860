"""How long a screenshot and a minute of speech take to read, and the memory that the decoders use."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from benchmarks import screenshots
from ml.inputs.decoding.process import FOR_SPEECH
from ml.inputs.parts import Context, read_parts
from server.checking import speech_model
from server.home import open_home
from server.settings import Settings
from tests.examples import SOBER
from tests.media import encoded, spoken

_WORDS_A_MINUTE = 150


def _measured(name: str, paths: list[Path], context: Context) -> dict[str, float]:
    """The first file also starts the decoder's process and loads its model."""
    others, seconds, cpu = set(psutil.Process().children()), [], []
    for path in paths:
        started = perf_counter()
        [part] = read_parts(path, context)
        assert not part.error, part.error
        seconds.append(perf_counter() - started)
        [decoder] = set(psutil.Process().children()) - others
        cpu.append(sum(decoder.cpu_times()[:2]))
    return {
        f"{name}, the first (s)": seconds[0],
        f"{name} (s)": median(seconds[1:]),
        f"{name}, CPU (s)": (cpu[-1] - cpu[0]) / (len(paths) - 1),
        f"{name}, decoder's memory (MB)": decoder.memory_info().rss / 1e6,
    }


def run(data: Path) -> dict[str, float]:
    words = (5 * f"{SOBER['text']} ").split()
    with TemporaryDirectory() as folder:
        shot, note = Path(folder, "screenshot.png"), Path(folder, "note.opus")
        with screenshots.phone() as page:
            shot.write_bytes(screenshots.of_post(page, " ".join(words[:50]), dark=False))
        note.write_bytes(encoded(spoken(" ".join(words[:_WORDS_A_MINUTE]))))
        with open_home(Settings.load(home=Path(folder, "home"))).app_context():
            speech_model.download()
            context = Context(speech_model=speech_model.model_folder())
        FOR_SPEECH.stop()  # preparing the model may have started it
        return _measured("a screenshot", 6 * [shot], context) | _measured(
            "a minute of speech", 2 * [note], context
        )
