"""The structured data in a web page: JSON-LD, however untidy, and microdata."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import lxml.html

MAX_REPAIRED_CHARS = 50_000  # repair takes quadratic time, and a ClaimReview is a few thousand characters


def structured_data(page: bytes, page_url: str | None) -> Iterator[Any]:
    """From a page in UTF-8, in JSON-LD's shape."""
    tree = lxml.html.document_fromstring(b"<html>" + page, lxml.html.HTMLParser(encoding="utf-8"))
    for script in tree.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            with suppress(ValueError, RecursionError):
                yield _json_in(script.text or "")
    if tree.xpath("//*[contains(@itemtype, 'ClaimReview')]"):
        from extruct.w3cmicrodata import LxmlMicrodataExtractor  # type: ignore[import-untyped]

        with suppress(ValueError, RecursionError):
            yield _as_json_ld(LxmlMicrodataExtractor().extract_items(tree, page_url))


def _json_in(script: str) -> Any:
    try:
        return json.loads(script, strict=False)
    except ValueError:
        if "claimReviewed" not in script or len(script) > MAX_REPAIRED_CHARS:
            raise
    import json_repair

    return json_repair.loads(script[script.index("{") : script.rindex("}") + 1])


def _as_json_ld(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_json_ld(item) for item in value]
    if not isinstance(value, dict):
        return value
    properties = {name: _as_json_ld(item) for name, item in value.get("properties", {}).items()}
    return {"url": value["id"]} | properties if "id" in value else properties or value.get("value")
