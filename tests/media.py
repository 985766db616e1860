"""Pictures, PDFs, recordings and chats, made for tests and benchmarks."""

import io
import subprocess
import textwrap
import zipfile

from PIL import Image, ImageDraw, ImageFont


def drawn(*pieces, size=(640, 240), ink="black", paper="white"):
    """An image with each (x, y, text) or (x, y, text, font size) on it."""
    image = Image.new("RGB", size, paper)
    for x, y, text, *font_size in pieces:
        font = ImageFont.load_default(*font_size or [26])
        ImageDraw.Draw(image).multiline_text((x, y), text, ink, font, spacing=6)
    return image


def card(text, **options):
    return drawn((30, 30, textwrap.fill(text, 40)), **options)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def pdf(*pages):
    """A page with real text for each string, and a scanned one for each image."""
    import pypdfium2

    document = pypdfium2.PdfDocument.new()
    for page in pages:
        document.import_pages(
            pypdfium2.PdfDocument(_typed(page) if isinstance(page, str) else saved(page, "PDF"))
        )
    document.save(file := io.BytesIO())
    return file.getvalue()


def _typed(text):
    lines = "".join(f"({line}) '" for line in text.splitlines())
    content = f"BT /F 11 Tf 14 TL 50 780 Td {lines} ET"
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        f"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}/Contents 4 0 R>>endobj\n"
        f"4 0 obj<</Length {len(content)}>>stream\n{content}\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ).encode()


def spoken(text, voice="en-us"):
    """A WAV file, from eSpeak NG."""
    command = ["espeak-ng", "-v", voice, "-s", "150", "--stdout", "--stdin"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def encoded(wav, container="ogg", codec="libopus"):
    import av

    with av.open(io.BytesIO(wav)) as source, av.open(file := io.BytesIO(), "w", container) as target:
        stream = target.add_stream(codec, rate=48_000 if codec == "libopus" else 22_050, layout="mono")
        stream.codec_context.bit_rate = 16_000 if codec == "libopus" else 48_000
        for frame in [*source.decode(audio=0), None]:
            target.mux(stream.encode(frame))
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
