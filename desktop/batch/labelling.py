"""Labels live on the server; the batch remembers their ids so that they can be taken back."""

import re
from collections.abc import Mapping

from desktop.batch.checking import check
from desktop.batch.rows import Entry
from desktop.batch.store import PAGE, Batch
from desktop.remote.client import Client, ServerError
from desktop.wording import counted
from ml.records import Label

Labels = dict[int, Label | None]
_BAD_ROW = (400, 413, 422)
_VARYING = re.compile(r"^(?:https?://)?(?:(?:www|m|amp)\.)?|(?:/amp)?/?(?:[?#].*)?$")


def relabel(batch: Batch, client: Client, wanted: Mapping[int, Label | None], replaced: Labels) -> None:
    """`replaced` gains each row's former label as it changes, so a failure halfway can still be undone."""
    numbers, refusals = list(wanted), []
    for start in range(0, len(numbers), PAGE):
        urls = set()
        for entry in batch.entries(numbers[start : start + PAGE]):
            row = entry.row
            if wanted[row.number] == row.label:
                continue
            try:
                _set_label(batch, client, entry, wanted[row.number])
            except ServerError as error:
                if error.status not in _BAD_ROW:
                    raise
                refusals.append(f"Row {row.number + 1}: {error}")
            else:
                replaced[row.number] = row.label
                urls.add(row.url)
        _check_again(batch, client, urls - {""})
    if refusals:
        raise ValueError(f"{counted(len(refusals), 'row')} could not be labelled. {refusals[0]}")


def _set_label(batch: Batch, client: Client, entry: Entry, label: Label | None) -> None:
    former_id = batch.label_id(entry.row.number, client.name)
    # The verdict is for where the link led, so the label must be too.
    story = entry.as_read() | ({"url": entry.result.url} if entry.result else {})
    label_id = client.add_label(story, label) if label else None
    if former_id and former_id != label_id:
        client.remove_label(former_id)
    batch.set_label(entry.row.number, label, client.name, label_id)


def _page(url: str) -> str:
    """Loosely alike for all spellings of a link; the server knows which are really one."""
    return _VARYING.sub("", url.lower())


def _check_again(batch: Batch, client: Client, urls: set[str]) -> None:
    """A label decides the verdict of every row with that link."""
    pages = set(map(_page, urls))
    affected = [row.number for row in batch.rows if row.status != "waiting" and _page(row.url) in pages]
    batch.save(check(client, batch.entries(affected)))
