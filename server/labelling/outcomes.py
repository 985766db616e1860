"""What became of each row of an imported sheet, in words and as a file."""

from typing import IO

from ml.inputs.tables import write_table
from server.database.tables.labels import LabelImport, RowOutcome
from server.store import imports

OUTCOME_NAMES: dict[RowOutcome, str] = {
    "refused": "Refused",
    "contradicts": "Contradicts an earlier label",
    "corrected": "Left as since corrected",
    "taken": "Taken",
    "known": "Already there",
}


def write_outcomes(batch: LabelImport, file: IO[bytes]) -> None:
    rows = ((r.line, OUTCOME_NAMES[r.outcome], r.story, r.label, r.note) for r in imports.rows_of(batch.id))
    write_table(file, ("line", "outcome", "story", "label", "note"), rows)
