"""Readers' comments and consent notices that no tag, class or heading gives away."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ml.inputs.readable import why_unreadable
from ml.schema.reasons import CONSENT
from server.reading.blocks import HEADINGS, Block
from server.reading.tree import Element

_SIGNATURE_WORDS = 10
_FEWEST_POSTS = 3
_MOST_NOTICES = 20  # that are weighed; more would only be slow
_MAY_ASK_CONSENT = re.compile(r"ookies|onsent|ur \d* ?partners")
_POSTED = re.compile(r"\b(?:ago|says|wrote|reply)\b|[a-z]{3}_?\d+\b|\d:\d\d", re.IGNORECASE)


def without_notices(blocks: Sequence[Block], headline: Element | None) -> list[Block]:
    """Drops each box that holds nothing but a request for consent."""
    boxes = dict.fromkeys(b.owner.parent for b in blocks if b.is_prose and _MAY_ASK_CONSENT.search(b.text))
    kept = list(blocks)
    for box in list(boxes)[:_MOST_NOTICES]:
        if box and not (headline and box.holds(headline)):
            text = "\n".join(block.text for block in kept if box.holds(block.owner))
            if why_unreadable("", text) == CONSENT:
                kept = [block for block in kept if not box.holds(block.owner)]
    return kept


def before_the_comments(blocks: list[Block], story_words: int) -> list[Block]:
    """After a story, a run of like boxes that each open with a name and go on in prose is a thread."""
    runs: defaultdict[tuple[Element | None, str], list[int]] = defaultdict(list)
    words = 0
    for at, (before, (name, said)) in enumerate(zip(blocks, pairwise(blocks[1:]), strict=False), 1):
        words += before.words if before.is_prose else 0
        if words >= story_words and _may_sign(name) and (said.is_prose or _may_sign(said)):
            opened = [box for box in name.owner.lineage() if not box.holds(before.owner)]
            # The first post may share its outer boxes with the whole thread.
            for box in opened:
                if any(b.is_prose and box.holds(b.owner) for b in blocks[at + 1 : at + 4]):
                    runs[box.parent, box.tag].append(at)
    # A story's own lists go on under further headings.
    last_heading = max((at for at, block in enumerate(blocks) if block.owner.tag in HEADINGS), default=0)
    starts = (run[0] for run in runs.values() if len(run) >= _FEWEST_POSTS and run[0] > last_heading)
    return blocks[: min(starts, default=None)]


def _may_sign(block: Block) -> bool:
    """A name or a time. The items of a list in a story open with a heading or a number instead."""
    if block.words > _SIGNATURE_WORDS or block.owner.tag in HEADINGS:
        return False
    return bool(_POSTED.search(block.text)) or (block.words <= 2 and block.text[0].isalpha())
