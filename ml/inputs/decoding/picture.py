"""Decoding a picture, and reading its words."""

import io
from base64 import b64encode
from collections.abc import Iterator
from math import sqrt

from pi_heif import register_heif_opener
from PIL import Image, ImageOps, ImageStat

from ml.inputs.decoding.image_text import Decoded, words_of
from ml.support.errors import InputError

MAX_PIXELS = 110_000_000
MAX_JPEG_PIXELS = 250_000_000  # a JPEG can be decoded small, and phones' cameras reach 200 million
ILLEGIBLE = "is too blurred, or in a script that Factlight cannot read (it reads Latin, Chinese and Japanese)"

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF")  # some others start programs
_WORKING_PIXELS = 12_000_000
_THUMBNAIL = (240, 240)

register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # `_opened` has its own limit and message


def decode(path: str, with_thumbnail: bool) -> Iterator[Decoded]:
    image, frames = _opened(path)
    if with_thumbnail:
        yield {"thumbnail": thumbnail(image)}
    from ml.inputs.decoding.ocr import read_lines  # slow to import, so a bad file is refused first

    text, has_illegible = words_of(read_lines(image))
    if not text and has_illegible:
        raise InputError(f"has writing that {ILLEGIBLE}. Type its words to check them.")
    if not text:
        raise InputError(
            "has no words in it. Factlight checks what a picture says, not what it shows. "
            "Type the claim that came with it."
        )
    notes = ["Only the picture's words were checked, not what it shows."]
    notes += [f"Some of its writing {ILLEGIBLE}."] if has_illegible else []
    notes += [f"Only the first of its {frames:,} frames or pages was read."] if frames > 1 else []
    yield {"text": text, "notes": notes}


def _opened(path: str) -> tuple[Image.Image, int]:
    try:
        with Image.open(path, formats=_FORMATS) as opened:
            image: Image.Image = opened
            pixels, is_jpeg = image.width * image.height, image.format in ("JPEG", "MPO")
            if pixels > (limit := MAX_JPEG_PIXELS if is_jpeg else MAX_PIXELS):
                raise InputError(
                    f"is too large: {pixels // 10**6:,} million pixels. The limit is {limit // 10**6}."
                )
            frames = 1 if is_jpeg else getattr(image, "n_frames", 1)  # a JPEG's others are for HDR
            if image.mode.startswith("I;16"):  # Pillow would clip its greys to white
                image = image.point(lambda value: value / 256).convert("L")
            scale = min(1, sqrt(_WORKING_PIXELS / pixels))
            image.thumbnail((max(image.width * scale, 1), max(image.height * scale, 1)), reducing_gap=1)
            return _opaque(ImageOps.exif_transpose(image)), frames
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError("is damaged or cut short, or is not a picture.") from None


def _opaque(image: Image.Image) -> Image.Image:
    """Words on a transparent ground get one that they stand out from."""
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    is_light = ImageStat.Stat(image.convert("L"), image.getchannel("A")).median[0] > 160
    return Image.alpha_composite(
        Image.new("RGBA", image.size, "black" if is_light else "white"), image
    ).convert("RGB")


def thumbnail(image: Image.Image) -> str:
    """As a data: URL. It carries none of the original's metadata."""
    small, saved = image.copy(), io.BytesIO()
    small.thumbnail(_THUMBNAIL)
    small.info.clear()
    small.save(saved, "JPEG", quality=70)
    return f"data:image/jpeg;base64,{b64encode(saved.getvalue()).decode()}"
