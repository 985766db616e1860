"""Reading a PDF's text, with OCR for scanned pages."""

import re
from collections.abc import Iterator
from contextlib import closing
from math import sqrt

import pypdfium2 as pdfium
from PIL import Image

from ml.inputs.decoding.image_text import Decoded, Words, words_of
from ml.inputs.decoding.layout import joined
from ml.inputs.decoding.picture import ILLEGIBLE, thumbnail
from ml.schema.display import counted
from ml.schema.inputs import MAX_TEXT_CHARS
from ml.support.errors import InputError

MAX_PAGES = 1_000
MAX_SCANNED_PAGES = 30

_FEWEST_LETTERS = 200  # a page with fewer, beside a picture, may be a scan with a stamp or a caption
_PAGE_PIXELS, _THUMBNAIL_PIXELS = 4_000_000, 100_000
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # as PDFium marks it


def decode(path: str, with_thumbnail: bool) -> Iterator[Decoded]:
    with closing(_opened(path)) as document:
        count, texts, scanned, skipped, illegible = len(document), list[str](), 0, 0, False
        if count > MAX_PAGES:
            raise InputError(f"is too long: it has {count:,} pages, and the limit is {MAX_PAGES:,}.")
        if with_thumbnail:
            yield {"thumbnail": thumbnail(_rendered(document[0], _THUMBNAIL_PIXELS))}
        for number in range(count):
            with closing(document[number]) as page:
                text = _embedded_text(page)
                if _needs_ocr(page, text) and scanned == MAX_SCANNED_PAGES:
                    skipped += not text
                elif _needs_ocr(page, text):
                    seen = _recognised(page)
                    scanned, illegible = scanned + 1, illegible or seen.has_illegible
                    text = max(text, seen.text, key=_letters)
            texts += [text] if text else []
            yield {"progress": (number + 1) / count}
            if sum(map(len, texts)) > MAX_TEXT_CHARS:
                break
    if not texts:
        cause = f"has writing that {ILLEGIBLE}" if illegible else "has no words in it"
        where = f" on its first {MAX_SCANNED_PAGES} pages" if skipped else ""
        raise InputError(f"{cause}{where}. Type its claim to check it.")
    notes = [f"Read {len(texts):,} of {counted(count, 'page')}."]
    notes += (
        [f"{counted(scanned, 'page was', 'pages were')} read by OCR, which can misread."] if scanned else []
    )
    notes += [f"OCR stops after {MAX_SCANNED_PAGES} scanned pages."] if skipped else []
    notes += [f"Some of its writing {ILLEGIBLE}."] if illegible else []
    whole = "\n\n".join(texts)
    notes += (
        [f"Only its first {MAX_TEXT_CHARS:,} characters were read."] if len(whole) > MAX_TEXT_CHARS else []
    )
    yield {"text": whole[:MAX_TEXT_CHARS], "notes": notes}


def _opened(path: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError("needs a password. Save a copy without one, or paste its text.") from None
        raise InputError("is damaged or cut short, or is not a PDF.") from None


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _embedded_text(page: pdfium.PdfPage) -> str:
    with closing(page.get_textpage()) as characters:
        text = _LINE_END_HYPHEN.sub("", characters.get_text_range())
    lines = list(filter(None, map(str.strip, text.splitlines())))
    return joined(lines, [len(line) for line in lines]) if lines else ""


def _needs_ocr(page: pdfium.PdfPage, text: str) -> bool:
    """A font that maps to no letters, or words drawn as outlines, leave as little text as a scan does."""
    if _letters(text) >= _FEWEST_LETTERS:
        return False
    kinds = [pdfium.raw.FPDF_PAGEOBJ_IMAGE] if 2 * _letters(text) > len(text) else None
    return next(page.get_objects(filter=kinds), None) is not None


def _rendered(page: pdfium.PdfPage, pixels: int) -> Image.Image:
    width, height = page.get_size()
    image: Image.Image = page.render(scale=sqrt(pixels / (width * height))).to_pil()
    return image.convert("RGB")


def _recognised(page: pdfium.PdfPage) -> Words:
    from ml.inputs.decoding.ocr import read_lines  # slow to import, and most PDFs do without

    return words_of(read_lines(_rendered(page, _PAGE_PIXELS)), may_be_screenshot=False)
