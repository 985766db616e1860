"""Which posts pass their link on. Only those count as shares, in records, in windows and in training."""

import re
from collections.abc import Collection

LIST_LENGTH = 3  # a post with this many stories is a list, and vouches for none of them

_DISPUTE = re.compile(r"\bthis is (?:a hoax|fake|false)\b", re.IGNORECASE)


def passes_on(text: str, links: Collection[str] = (), title: str = "") -> bool:
    """False for a post that disputes its link, sets a fact-check beside it, or lists many stories.

    `links` are all that the post carries, and `title` is the linked story's headline where it is known.
    """
    return len(set(links)) < LIST_LENGTH and not _DISPUTE.search(text.replace(title, ""))
