"""Replacing the words that were read from a picture or a recording with the user's own."""

import orjson

from desktop.batch.rows import waiting_row
from desktop.batch.store import Batch

CORRECTED = "The words were corrected by hand."
LABELLED = "The row's label belongs to its present words. Remove the label first."


def correct(batch: Batch, number: int, words: str) -> None:
    """Queues the row again. Its note, its star and its thumbnail stay."""
    with batch.changing() as (database, changed):
        entry = batch.entry(number)
        if entry.row.label:
            raise ValueError(LABELLED)
        notes = entry.article.get("notes")
        notes = [note for note in notes if note != CORRECTED] if isinstance(notes, list) else []
        article = entry.as_read() | {"text": None, "html": None, "notes": [*notes, CORRECTED]}
        saved = orjson.dumps(article)
        database.execute(
            "UPDATE inputs SET link = '', bytes = ?, article = ?, text = ? WHERE number = ?",
            (len(saved) + len(words.encode()), saved, words, number),
        )
        database.execute("DELETE FROM results WHERE number = ?", [number])
        database.execute("REPLACE INTO queue (number) VALUES (?)", [number])
        title = waiting_row(number, article | {"text": words}).title
        changed.append(entry.row.waiting_again()._replace(title=title, change=""))
