"""One alert for each story, when it is first flagged. It names no account, since it cannot be recalled."""

import logging
import re
from datetime import UTC, datetime
from html import escape
from time import time
from xml.etree.ElementTree import Element, SubElement, tostring

import requests
from sqlalchemy import select, update

from ml.schema.watch import WatchedStory
from server.database.connection import db, write_lock
from server.database.tables.watch import WatchStory
from server.watch import listing
from server.watch.settings import DAY, watch_settings

log = logging.getLogger(__name__)

_SECONDS_TO_SEND = 10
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

    stories = listing.flagged()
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
        add(entry, "updated", story.listed_at.isoformat())
        add(entry, "summary", " ".join([f"{story.headline}.", *_reasons(story)]), type="text")
    return bytes(tostring(feed, encoding="utf-8", xml_declaration=True))


def slack_message(story: WatchedStory) -> dict[str, object]:
    """Slack reads <…> as a link or a mention even in plain text, unless it is escaped."""
    lines = [f"{story.headline}: {_title(story)}", story.url or "", *_reasons(story)]
    text = escape("\n".join(lines), quote=False)
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def send_next() -> bool:
    """Send one alert that is due to the webhook. Says whether to go on with the next."""
    due = select(WatchStory.link, WatchStory.flagged_at).where(WatchStory.webhook_due_at <= time())
    if db.session.execute(due.limit(1)).first() is None:
        return False
    webhook = watch_settings().watch_webhook_url
    write_lock()
    taken = db.session.execute(due.order_by(WatchStory.webhook_due_at).limit(1)).first()
    if taken is None:
        return False
    # Marked as sent beforehand: a crash may then lose this alert, but cannot repeat it.
    this = update(WatchStory).filter_by(link=taken.link)
    db.session.execute(this.values(webhook_due_at=None))
    db.session.commit()
    stories = listing.flagged(taken.link) if webhook else []
    db.session.close()
    if webhook and stories and not _delivered(str(webhook.get_secret_value()), slack_message(stories[0])):
        waited = time() - (taken.flagged_at or 0)
        if waited < DAY:
            db.session.execute(this.values(webhook_due_at=time() + max(waited, 2)))
            db.session.commit()
        return False
    return True


def _delivered(url: str, message: dict[str, object]) -> bool:
    try:
        status = requests.post(url, json=message, timeout=_SECONDS_TO_SEND, allow_redirects=False).status_code
    except requests.ReadTimeout:
        return True  # it has most likely arrived
    except requests.RequestException:
        status = 0  # the error quotes the address, which is a secret
    if not 200 <= status < 300:
        log.warning("webhook failed", extra={"fields": {"status": status}})
    return 200 <= status < 300
