"""Screenshots as a phone takes them, made with Chromium, for the benchmark of readers."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from PIL import Image
from playwright.sync_api import Page, sync_playwright

# The captures of x.com come without their style sheets. These are the few of its classes that place things.
_X_STYLE = """
.css-175oi2r { display: flex; flex-direction: column; min-width: 0; position: relative; border: 0 }
.r-18u37iz { flex-direction: row } .r-13awgt0, .r-1iusvr4 { flex: 1 } .r-1awozwy { align-items: center }
.r-1wtj0ep { justify-content: space-between } .r-1w6e6rj { flex-wrap: wrap }
.r-1p0dtai, .r-4gszlv, img, video { display: none } [style*=padding-bottom] { padding: 0 !important }
svg { width: 1.25em; height: 1.25em; fill: #71767b } a { text-decoration: none; color: #1d9bf0 }
button { background: none; padding: 0; font: inherit } time, [role=group] * { color: #71767b !important }
[data-testid=tweetText], [role=group] { margin: 10px 0 } [data-testid=User-Name] { font-weight: bold }
"""
_STATUS_BAR = '<p style="display:flex;justify-content:space-between"><b>9:41</b><b>5G 87%</b></p>'
_POST = """{bar}<p><b>Town Crier</b><br><span style="color:#71767b">@crier_example</span></p>
<p style="font-size:17px">{text}</p><p style="color:#71767b">8:15 PM · Mar 3, 2026 · 48.2K Views</p>
<p style="color:#71767b;display:flex;justify-content:space-between"><i>212</i><i>1.4K</i><i>9,310</i></p>"""


@contextmanager
def phone() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 390, "height": 844}, device_scale_factor=3, java_script_enabled=False
        )
        page.route("**/*", lambda route: route.abort())
        yield page


def _shot(page: Page, body: str, dark: bool, style: str = "", whole: bool = False) -> bytes:
    ink, paper = ("#e7e9ea", "#000") if dark else ("#0f1419", "#fff")
    base = f"body {{ font: 15px/1.35 'Noto Sans', sans-serif; margin: 12px 16px; background: {paper} }}"
    page.set_content(f"<style>{base} * {{ color: {ink} !important }} {style}</style>{body}")
    return page.screenshot(full_page=whole)


def of_x_page(page: Page, html: str, dark: bool) -> bytes:
    return _shot(page, _STATUS_BAR + html, dark, _X_STYLE)


def of_post(page: Page, text: str, dark: bool) -> bytes:
    return _shot(page, _POST.format(bar=_STATUS_BAR, text=escape(text)), dark, whole=True)


def recompressed(picture: bytes, width: int = 720, quality: int = 45) -> bytes:
    """As a messaging app passes it on."""
    image, saved = Image.open(io.BytesIO(picture)).convert("RGB"), io.BytesIO()
    image.resize((width, image.height * width // image.width)).save(saved, "JPEG", quality=quality)
    return saved.getvalue()
