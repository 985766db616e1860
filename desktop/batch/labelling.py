"""Labels live on the server; the batch remembers their ids so that they can be taken back."""

from collections.abc import Mapping

from desktop.batch.checking import check
from desktop.batch.store import Batch
from desktop.remote.client import Client
from ml.records import Label

Labels = dict[int, Label | None]


def relabel(batch: Batch, client: Client, wanted: Mapping[int, Label | None], replaced: Labels) -> None:
    """`replaced` gains each row's former label as it changes, so a failure halfway can still be undone."""
    for entry in batch.entries(list(wanted)):
        number, label = entry.row.number, wanted[entry.row.number]
        if label == entry.row.label:
            continue
        former_id = batch.label_id(number, client.name)
        # The verdict is for where the link led, so the label must be too.
        story = entry.as_read() | ({"url": entry.result.url} if entry.result else {})
        label_id = client.add_label(story, label) if label else None
        if former_id and former_id != label_id:
            client.remove_label(former_id)
        batch.set_label(number, label, client.name, label_id)
        replaced[number] = entry.row.label
    # A label decides the verdict of every row with that link.
    urls = {batch.rows[number].url for number in replaced} - {""}
    affected = [row.number for row in batch.rows if row.url in urls and row.status != "waiting"]
    batch.save(check(client, batch.entries(affected)))
