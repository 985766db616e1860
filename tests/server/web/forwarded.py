"""Things that people forward, and handing them to a real browser as people do."""

from contextlib import contextmanager
from io import BytesIO
from textwrap import fill
from threading import Event

from PIL import Image, ImageDraw, ImageFont


def screenshot_of(text):
    picture, saved = Image.new("RGB", (720, 240), "white"), BytesIO()
    ImageDraw.Draw(picture).text((30, 60), fill(text, 34), "black", ImageFont.load_default(36), spacing=10)
    picture.save(saved, "PNG")
    return saved.getvalue()


def drop(tab, *paths):
    """Through the browser's own input pipeline, as from a file manager."""
    session = tab.context.new_cdp_session(tab)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 40, "y": 200, "data": data})
    session.detach()


@contextmanager
def held_back(site, path):
    """The site answers this path only once the block has ended."""
    released, answer = Event(), site.routes[path]
    site.route(path, lambda handler: released.wait(60) and answer(handler))
    try:
        yield
    finally:
        released.set()
