"""What an alert says, in the feed and to a webhook. It names no account, since it cannot be recalled."""

import re
from datetime import UTC, datetime
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from ml.schema.watch import WatchedStory
from server.settings import current_settings
from server.watch import listing

_LONGEST_TITLE = 300
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _title(story: WatchedStory) -> str:
    return " ".join((story.title or story.url or "").split())[:_LONGEST_TITLE]


def _reasons(story: WatchedStory) -> list[str]:
    return [*(signal.sentence for signal in story.signals), f"{story.reach}.", *story.notes]


def atom_feed(address: str) -> bytes:
    """The latest alerts, for the page at this address. A story that has been cleared since is left out."""

    def add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
        child = SubElement(parent, tag, {name: _NOT_IN_XML.sub("", v) for name, v in attributes.items()})
        child.text = _NOT_IN_XML.sub("", text)
        return child

    stories = listing.alerted()
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    add(feed, "id", address)
    add(feed, "title", "Factlight: flagged stories")
    add(feed, "link", href=address)
    add(feed, "updated", (stories[0].listed_at if stories else datetime.now(UTC)).isoformat())
    add(add(feed, "author"), "name", "Factlight")
    for story in stories:
        entry = add(feed, "entry")
        add(entry, "id", f"urn:factlight:story:{story.id}")
        add(entry, "title", _title(story), type="text")
        add(entry, "link", href=story.url or address)
        add(entry, "link", rel="related", href=(card := f"{address}#{story.id}"), title="In Factlight")
        add(entry, "updated", story.listed_at.isoformat())
        add(entry, "summary", (summary := " ".join([f"{story.headline}.", *_reasons(story)])), type="text")
        link = f'<a href="{escape(card)}">Open it in Factlight</a>'
        add(entry, "content", f"<p>{escape(summary)}</p><p>{link}</p>", type="html")
    return bytes(tostring(feed, encoding="utf-8", xml_declaration=True))


def slack_message(story: WatchedStory) -> dict[str, object]:
    """Slack reads <…> as a link or a mention even in plain text, unless it is escaped."""
    lines = [f"{story.headline}: {_title(story)}", story.url or "", *_reasons(story)]
    if address := current_settings().public_url:
        lines.append(f"{str(address).rstrip('/')}/watch#{story.id}")
    text = escape("\n".join(lines), quote=False)
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
