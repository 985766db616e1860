"""What a second check found that the first did not."""

from desktop.batch.rows import Row
from desktop.wording import LABEL_NAMES
from ml.schema.display import counted


def change_between(before: Row, now: Row) -> str:
    found = []
    if now.finding != before.finding:
        found.append(f"Was “{before.finding}”.")
    if (now.fact_check, now.fact_note) != (before.fact_check, before.fact_note):
        check = f"{now.fact_check} ({now.fact_note})"
        found.append(f"New fact-check: {check}." if now.fact_check else "Its fact-check no longer matches.")
    if now.ruled != before.ruled:
        found.append(f"Now labelled {LABEL_NAMES[now.ruled].lower()}." if now.ruled else "Its label is gone.")
    if more := now.sharers - before.sharers:
        way = "more" if more > 0 else "fewer"
        found.append(f"{counted(abs(more), f'{way} first post')}.")
    return " ".join(found)
