"""Reading many links at once: in parallel across hosts, gently at each, a repeated link once."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from w3lib.encoding import html_to_unicode

from ml.inputs.readable import why_unreadable
from ml.inputs.urls import url_key
from ml.schema.reasons import BOT_WALL, FILE, PAYWALL
from server.reading import media
from server.reading.automatic import automatic_options
from server.reading.blocks import KEPT_CHARS
from server.reading.callers import BUSY, admitted
from server.reading.fetch import MAX_BYTES, TRY_LATER, FetchError, FetchOptions, Reply, fetch
from server.reading.hosts import REQUESTS_PER_HOST, Host, host_for
from server.reading.markup import read_html
from server.reading.oembed import ask_platform
from server.reading.page import Page
from server.reading.redirects import gate_at, is_shortened
from server.reading.replaced import as_reached

WORKERS = 16
TIMEOUTS_BEFORE_GIVING_UP = 8
GAVE_UP = "The site stopped answering, so this link was not tried. Check it again later."
GONE = (
    "The site says that this page does not exist (HTTP {status}). Check that the link is whole. "
    "If the story was taken down, look the link up at web.archive.org, or paste its text or headline."
)


@dataclass
class _Queue:
    links: deque[str] = field(default_factory=deque)
    timeouts_in_a_row: int = 0


def read_links(links: Iterable[str], allow_loopback: bool, automatic: bool = False) -> dict[str, Page]:
    """Each worker stays with one host, so that a slow site holds up no other."""
    # Not url_key: it would merge spellings, such as a page and its archived copy, that fetch differently.
    targets = {link: link if "#/" in link or "#!" in link else link.partition("#")[0] for link in links}
    queues: dict[Host, _Queue] = {}
    for target in dict.fromkeys(targets.values()):
        queues.setdefault(host_for(target), _Queue()).links.append(target)
    if automatic:
        options, wanted = automatic_options(allow_loopback), _is_page
    else:
        options, wanted = (
            FetchOptions(allow_loopback, interactive=len(set(targets.values())) == 1),
            _is_page_or_media,
        )
    with admitted(queues) as has_room:
        if not has_room:
            return {link: Page(link, error=BUSY) for link in targets}
        pages = _read_queues(
            queues.values(), replace(options, wanted=wanted, byte_limit=_byte_limit), automatic
        )
    return {link: pages[target] for link, target in targets.items()}


def _read_queues(queues: Iterable[_Queue], options: FetchOptions, automatic: bool) -> dict[str, Page]:
    pages: dict[str, Page] = {}

    def drain(queue: _Queue) -> None:
        while True:
            try:
                link = queue.links.popleft()
            except IndexError:
                return
            page = _read_next(queue, link, options)
            if not (automatic or page.text or page.error == GAVE_UP):
                page = ask_platform(page.url or link, options) or page
            pages[link] = page

    workers = [queue for queue in queues for _ in range(_worker_count(queue))]
    with ThreadPoolExecutor(WORKERS, thread_name_prefix="fetch") as pool:
        try:
            list(pool.map(drain, workers))
        finally:
            for queue in workers:  # on Ctrl-C, wait only for the requests under way
                queue.links.clear()
    return pages


def _worker_count(queue: _Queue) -> int:
    """A shortener's links spend their time at other hosts."""
    return min(len(queue.links), WORKERS // 2 if is_shortened(queue.links[0]) else REQUESTS_PER_HOST)


def _read_next(queue: _Queue, link: str, options: FetchOptions) -> Page:
    if queue.timeouts_in_a_row >= TIMEOUTS_BEFORE_GIVING_UP:
        return Page(link, error=GAVE_UP)
    try:
        reply = fetch(link, options)
    except FetchError as error:
        stalled = error.timed_out and url_key(error.url) == url_key(link)
        queue.timeouts_in_a_row = queue.timeouts_in_a_row + 1 if stalled else 0
        return Page(error.url, error=str(error))
    queue.timeouts_in_a_row = 0
    page = _to_page(reply, with_media=options.wanted("application/pdf"))
    # Sent on to a wall, the story still has the link before it, with that link's rating and fact-checks.
    story = next((url for url in reversed(reply.trail) if not gate_at(url)), None)
    if story and not page.text and (gate := gate_at(reply.url)):
        return Page(story, reason=gate)
    return page if page.error else as_reached(page, reply.trail)


def _is_page(content_type: str) -> bool:
    return not content_type or content_type.startswith(("text/html", "application/xhtml", "text/plain"))


def _is_page_or_media(content_type: str) -> bool:
    return _is_page(content_type) or media.may_be_media(content_type)


def _byte_limit(content_type: str) -> int:
    return media.MAX_BYTES if media.may_be_media(content_type) else MAX_BYTES


def _to_page(reply: Reply, with_media: bool) -> Page:
    url, status = reply.url, reply.status
    if reply.challenged:
        return Page(url, reason=BOT_WALL)
    if status >= 300:
        return _refusal(reply)
    if reply.body and (media.may_be_media(reply.content_type) or reply.body.startswith(b"%PDF-")):
        return media.read_media(reply) if with_media else Page(url, reason=FILE)
    if not _is_page(reply.content_type):
        return Page(url, reason=FILE)
    return _read_body(reply)


def _read_body(reply: Reply) -> Page:
    _, content = html_to_unicode(reply.content_type, reply.body)
    if not reply.content_type.startswith("text/plain") or content.lstrip().startswith("<"):
        return read_html(content, reply.url)
    text = content[:KEPT_CHARS].replace("\0", "")
    reason = why_unreadable("", text)
    return Page(reply.url, text="" if reason and reason.kind != "unjudged" else text, reason=reason)


def _refusal(reply: Reply) -> Page:
    url, status = reply.url, reply.status
    if status in (404, 410):
        return Page(url, error=GONE.format(status=status))
    shown = _read_body(reply).reason
    if shown in (BOT_WALL, PAYWALL):
        return Page(url, reason=shown)
    if status in (401, 402, 403):
        return Page(url, reason=BOT_WALL if status == 403 else PAYWALL)
    if status == 429:
        return Page(url, error=f"The site is getting too many requests (HTTP 429). {TRY_LATER}")
    return Page(url, error=f"The site answered with an error (HTTP {status}). {TRY_LATER}")
