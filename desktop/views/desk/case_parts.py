"""What a case's panel shows: its ruling, its arrivals and its history."""

from collections.abc import Iterator, Sequence

from desktop.batch.rows import host
from desktop.views.panel import heading, link
from desktop.views.widgets import Item, down, label
from desktop.wording import LABEL_NAMES, ORIGIN_NAMES, ago, amount, in_language
from ml.schema.desk import Arrival, CaseEvent, DeskRuling

SHOWN_CHARS = 1_200


def ruling_parts(ruling: DeskRuling) -> Iterator[Item]:
    yield heading("Withdrawn ruling" if ruling.withdrawn else "Ruling")
    yield label(ruling.rating_name, "neutral" if ruling.withdrawn else ruling.tone, 1.1, bold=True)
    yield down(label(f"“{ruling.claim}”", bold=True), label(ruling.why), spacing=2)
    for url in filter(None, [*ruling.evidence, ruling.article_url]):
        yield from link(host(url), url)
    version = f" · version {ruling.version}" if ruling.earlier else ""
    yield label(f"{ruling.by} · {ago(ruling.at)}{version}", "muted", 0.92)


def arrival_parts(arrival: Arrival) -> Iterator[Item]:
    if arrival.title:
        yield label(arrival.title[:SHOWN_CHARS], bold=True)
    if text := arrival.text:
        yield label(text[:SHOWN_CHARS] + (" […]" if len(text) > SHOWN_CHARS else ""))
    yield from link(host(arrival.url or ""), arrival.url)
    if arrival.comment:
        yield label(f"They wrote: “{arrival.comment}”", "accent")
    facts = [
        ORIGIN_NAMES.get(arrival.origin),
        in_language(arrival.language),
        arrival.reach and f"Reach {amount(arrival.reach)}",
        arrival.suggested_label and f"They think: {LABEL_NAMES[arrival.suggested_label].lower()}",
        arrival.label and f"Labelled {LABEL_NAMES[arrival.label].lower()}",
        arrival.sent_by and f"Sent by {arrival.sent_by}",
        ago(arrival.sent_at),
    ]
    yield label(" · ".join(str(fact) for fact in facts if fact), "muted", 0.92)


def history_parts(history: Sequence[CaseEvent]) -> Iterator[Item]:
    if history:
        yield heading("Notes and history, newest first")
    for event in reversed(history):
        signed = f"{event.by or 'Factlight'} · {ago(event.at)}"
        if event.is_note:
            yield down(label(event.text), label(signed, "muted", 0.92), spacing=1)
        else:
            yield label(f"{event.text} · {signed}", "muted", 0.92)
