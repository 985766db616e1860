"""Pictures, PDFs and recordings, through the real decoders."""

import io
import re
import struct
import subprocess
import sys
import wave
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageFont

from ml.inputs.decoding import process
from ml.inputs.parts import Context, read_parts
from ml.support import errors
from ml.support.errors import InputError
from tests.media import card, drawn, encoded, pdf, saved, spoken
from tests.speech_model import tiny_whisper  # noqa: F401

CLAIM = "The council will close every library in the county by spring"


@pytest.fixture
def read(tmp_path):
    def read_one(name, content, **options):
        (path := tmp_path / name).write_bytes(content)
        [part] = read_parts(path, Context(**options))
        return part

    return read_one


def turned_by_exif():
    (exif := Image.Exif())[0x0112] = 6
    return saved(card(CLAIM).rotate(90, expand=True), "JPEG", exif=exif)


def white_on_nothing():
    image = Image.new("RGBA", (640, 240), "white")
    image.putalpha(card(CLAIM, ink="white", paper="black").convert("L"))
    return saved(image)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.jpg", lambda: saved(card(CLAIM), "JPEG", quality=25)),
        ("no suffix", lambda: saved(card(CLAIM, ink="white", paper="black"), "WEBP")),
        ("misnamed.pdf", lambda: saved(card(CLAIM))),
        ("IMG_1.HEIC", Path(__file__).with_name("library.heic").read_bytes),
        ("exif.jpg", turned_by_exif),
        ("sideways.png", lambda: saved(card(CLAIM).rotate(90, expand=True))),
        ("upside down.png", lambda: saved(card(CLAIM).rotate(180))),
        (
            "tilted.png",
            lambda: saved(card(CLAIM).rotate(6, Image.Resampling.BICUBIC, True, fillcolor="white")),
        ),
        (
            "deep.png",
            lambda: saved(card(CLAIM, ink="#333").convert("I").point(lambda v: v * 257).convert("I;16")),
        ),
        ("transparent.png", white_on_nothing),
    ],
)
def test_a_picture_gives_its_sentence_however_it_was_saved(read, name, make):
    part = read(name, make())
    assert (part.article["text"], part.article["origin"], part.language) == (CLAIM, "picture", "en")


def test_a_screenshot_gives_the_post_alone(read):
    around = [
        (20, 10, "9:41"),
        (540, 10, "87%"),
        (20, 80, "Ana Ruiz @ana_example"),
        (20, 300, "212"),
        (300, 300, "4K"),
    ]
    post = (20, 140, CLAIM.replace(" in ", "\nin "))
    assert read("a.png", saved(drawn(*around, post, size=(640, 360)))).article["text"] == CLAIM


def test_columns_stay_apart_across_a_narrow_gutter(read):
    left = ["Farmers in the valley will", "get no water this summer,", "the ministry has warned."]
    right = ["Ticket prices will double", "from the first day of May", "on all of the city buses."]
    font = ImageFont.load_default(18)
    ends = [(280 - font.getlength(line), 30 + 24 * row, line, 18) for row, line in enumerate(left)]
    starts = [(296, 30 + 24 * row, line, 18) for row, line in enumerate(right)]
    text = read("a.png", saved(drawn(*ends, *starts, size=(1400, 1400)))).article["text"]
    assert text.split("\n") == [" ".join(left), " ".join(right)]


def test_a_picture_with_no_words_says_so_and_keeps_its_thumbnail(read):
    part = read("sky.jpg", saved(Image.linear_gradient("L"), "JPEG"), thumbnails=True)
    assert part.error.startswith("sky.jpg has no words") and "text" not in part.article
    assert part.thumbnail.startswith("data:image/jpeg;base64,")


def test_a_pdf_joins_its_lines_reads_its_scans_and_counts_its_pages(read):
    typed = (
        "Ferry service to end\nThe island ferry will stop running at the end\nof May, a leaked letter says."
    )
    part = read("a.pdf", pdf(typed, "", card(CLAIM)))
    assert part.article["text"] == typed.replace("end\nof", "end of") + f"\n\n{CLAIM}"
    assert (
        part.article["notes"][0] == "Read 2 of 3 pages."
        and "1 page was read by OCR" in part.article["notes"][1]
    )


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    whole = saved(card(CLAIM))
    return whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


def silence(seconds, rate=8_000):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(bytes(2 * rate * seconds))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        *((f"a.{suffix}", bytes, "is empty") for suffix in ("png", "pdf", "opus")),
        *((f"a.{suffix}", lambda: b"<html>Not found</html>", "damaged") for suffix in ("heic", "pdf", "m4a")),
        ("a.jpg", lambda: saved(card(CLAIM), "JPEG")[:2000], "cut short"),
        ("a.png", lambda: png_that_claims(40_000, 40_000), "1,600 million pixels"),
        ("a.pdf", lambda: pdf(*[""] * 1001), "1,001 pages"),
        ("a.pdf", lambda: pdf(""), "no words"),
        ("a.wav", lambda: silence(1900, rate=1000), "30 minutes"),
        ("a.wav", lambda: silence(2), "no speech"),
        ("a.mp3", lambda: b"ffconcat version 1.0\nfile a.wav\n", "not a recording"),
    ],
)
def test_a_file_that_cannot_be_read_is_a_part_that_says_why(read, tiny_whisper, name, make, cause):  # noqa: F811
    part = read(name, make(), speech_model=tiny_whisper)
    assert part.error.startswith(name) and cause in part.error and part.article["origin"]


@pytest.mark.posix
@pytest.mark.parametrize(
    ("name", "container", "codec"),
    [("a.opus", "ogg", "libopus"), ("a.m4a", "ipod", "aac"), ("blob", "mp3", "mp3")],
)
def test_a_voice_note_is_transcribed(read, tiny_whisper, name, container, codec):  # noqa: F811
    said = "The government will close all the schools next week"
    steps = []
    sound = encoded(spoken(said), container, codec)
    part = read(name, sound, speech_model=tiny_whisper, progress=lambda done, _: steps.append(done))
    assert len(set(re.findall(r"\w+", part.article["text"])) & set(said.split())) >= 7
    assert (part.language, part.article["origin"]) == ("en", "recording") and steps


def test_without_the_extra_or_the_model_a_recording_says_how_to_get_it(read, monkeypatch):
    assert "factlight setup --only voice" in read("a.wav", silence(1)).error
    monkeypatch.setitem(errors._EXTRA_MODULES, "voice", "not_installed")
    assert 'pip install ".[voice]"' in read("a.wav", silence(1)).error


@pytest.mark.parametrize(
    ("call", "limit", "cause"),
    [
        (("os:_exit", 3), None, "stopped the program"),
        (("time:sleep", 600), ("MAX_SILENT_SECONDS", 0.5), "still being decoded"),
        (("time:sleep", 600), ("MAX_MEMORY_BYTES", 1), "memory"),
    ],
)
def test_a_decoder_that_crashes_hangs_or_swells_fails_one_file(monkeypatch, call, limit, cause):
    decoder = process.DecoderProcess()
    with monkeypatch.context() as limited, pytest.raises(InputError, match=cause):
        limit and limited.setattr(process, *limit)
        list(decoder.run(*call))
    assert list(decoder.run("builtins:range", 2)) == [0, 1]
    decoder.stop()


def test_the_caller_loads_no_decoder_and_ocr_opens_no_connection(tmp_path):
    (path := tmp_path / "a.png").write_bytes(saved(card(CLAIM)))
    script = f"""
import sys, pathlib, factlight
factlight.check([{CLAIM!r}])
assert not {{"PIL", "cv2", "rapidocr", "pypdfium2", "av", "faster_whisper", "torch"}} & set(sys.modules)
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and sys.exit(event))
from ml.inputs.decoding.picture import decode
assert list(decode({str(path)!r}, False))[0]["text"] == {CLAIM!r}
"""
    subprocess.run([sys.executable, "-c", script], check=True)
