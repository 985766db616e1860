"""The `tweet_ids` cell of a FakeNewsNet CSV."""

import re

_WHOLE = re.compile(r"[1-9][0-9]{0,18}")
_SCIENTIFIC = re.compile(r"[0-9]+(?:[.,][0-9]+)?e\+?[0-9]+", re.IGNORECASE)
SPREADSHEET_DIGITS = 15


def split_ids(cell: str) -> tuple[list[str], int]:
    """The usable ids, oldest first, and how many a spreadsheet has rounded."""
    words = cell.split()
    # A spreadsheet takes a lone id for a number, and keeps fifteen digits of it.
    if len(words) == 1 and re.fullmatch(rf"[0-9]{{{SPREADSHEET_DIGITS}}}0{{3,4}}(?:\.0+)?", words[0]):
        return [], 1
    ids = sorted({word for word in words if _WHOLE.fullmatch(word)}, key=int)
    return ids, sum(bool(_SCIENTIFIC.fullmatch(word)) for word in words)
