"""A web page's article, or the reason why it has none."""

from trafilatura import extract
from trafilatura.utils import decode_file

from ml.errors import InputError
from ml.readable import NO_TEXT, why_unreadable
from server.reading.page import Page
from server.reading.tree import parse, trim


def read_html(html: str | bytes, url: str | None, content_type: str = "") -> Page:
    try:
        tree = parse(decode_file(html, 10_000_000))
    except InputError as error:
        return Page(url, error=str(error))
    if tree is None:
        return Page(url, reason=NO_TEXT)
    title = (tree.findtext(".//title") or "").strip()[:500]
    trim(tree)
    text = extract(tree, fast=True, include_comments=False) or ""
    reason = why_unreadable(title, text)
    return Page(url, title, "" if reason else text, reason)
