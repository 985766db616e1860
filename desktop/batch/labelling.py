"""Labels live on the server; the batch remembers their ids so that they can be taken back."""

import re
from collections.abc import Mapping
from contextlib import suppress

from desktop.batch.checking import check
from desktop.batch.rows import Entry, Row
from desktop.batch.sharers import refresh_records
from desktop.batch.store import PAGE, Batch
from desktop.progress import Cancelled, Progress
from desktop.remote.client import Client, ServerError
from ml.schema.display import counted
from ml.schema.values import Label

Labels = dict[int, Label | None]
_BAD_ROW = (400, 413, 422)
_VARYING = re.compile(r"^(?:https?://)?(?:(?:www|m|amp)\.)?|(?:/amp)?/?(?:[?#].*)?$")


def relabel(
    batch: Batch, client: Client, wanted: Mapping[int, Label | None], replaced: Labels, progress: Progress
) -> None:
    """`replaced` gains each row's former label as it changes, so work that ends halfway can be undone."""
    numbers, refusals, elsewhere = list(wanted), [], 0
    progress.total = len(numbers)
    for start in range(0, len(numbers), PAGE):
        labelled = []
        with suppress(Cancelled):  # the rows labelled so far still need their verdicts
            for entry in progress.count(batch.entries(numbers[start : start + PAGE])):
                row = entry.row
                former_id = batch.label_id(row.number, client.name)
                is_foreign = row.label is not None and former_id is None
                is_overruled = row.label is not None and row.ruled not in (None, row.label)
                if wanted[row.number] == row.label and not (is_foreign or is_overruled):
                    continue
                try:
                    _set_label(batch, client, entry, wanted[row.number], former_id)
                except ServerError as error:
                    if error.status not in _BAD_ROW:
                        raise
                    refusals.append(f"Row {row.number + 1}: {error}")
                else:
                    replaced[row.number] = row.label
                    elsewhere += is_foreign and wanted[row.number] != row.label
                    labelled.append(row)
        _check_again(batch, client, labelled)
        if progress.cancelled:
            break
    refresh_records(batch, client)
    if refusals:
        raise ValueError(f"{counted(len(refusals), 'row')} could not be labelled. {refusals[0]}")
    if elsewhere:
        raise ValueError(f"Another server still holds {counted(elsewhere, 'label')} that you changed here.")


def _set_label(
    batch: Batch, client: Client, entry: Entry, label: Label | None, former_id: str | None
) -> None:
    # The verdict is for where the link led, so the label must be too.
    story = entry.as_read() | ({"url": entry.result.url} if entry.result else {})
    label_id = client.add_label(story, label) if label else None
    if former_id and former_id != label_id:
        client.remove_label(former_id)
    batch.set_label(entry.row.number, label, client.name, label_id)


def _page(url: str) -> str:
    """Loosely alike for all spellings of a link; the server knows which are really one."""
    return _VARYING.sub("", url.lower())


def _check_again(batch: Batch, client: Client, labelled: list[Row]) -> None:
    """A label decides the verdict of every row with that link, and may reach the story's other rows."""
    pages = {_page(row.url) for row in labelled if row.url}
    stories = {row.story or row.number for row in labelled}
    affected = [
        row.number
        for row in batch.rows
        if row.status != "waiting" and ((row.story or row.number) in stories or _page(row.url) in pages)
    ]
    batch.save(check(client, batch.entries(affected)))
