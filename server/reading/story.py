"""Finding the story that stands under a page's headline, and nothing else on the page."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from ml.schema.reasons import MIN_WORDS
from ml.text.furniture import ENDING, INTERRUPTION, LONGEST_HEADING
from server.reading.blocks import HEADINGS, Block
from server.reading.topic import is_unrelated, key_words, share_found
from server.reading.tree import Element

_STORY_WORDS = 60  # less than this beside a headline may be only its standfirst
_SAME_TOPIC = 0.4  # the share of a headline's words that its story is expected to repeat
_HEADLINE_WORDS, _OPENING_BLOCKS = 5, 3
_LONGEST_NEIGHBOUR = 10  # times the text so far; what is longer still is the story's own body
_MOST_HEADLINES = 20  # that are weighed; more would only be slow


def find_story(blocks: Sequence[Block], headline: Element | None, title: str) -> list[Block]:
    topic = key_words(title)
    story = _under_headline(blocks, headline, topic)
    if story and is_unrelated(topic, _text_of(story)):
        # A notice stands in the story's place, and the story itself may be elsewhere on the page.
        taken = {block.at for block in story}
        rest = _under_headline([block for block in blocks if block.at not in taken], headline, topic)
        if _prose_words(rest) >= MIN_WORDS and _is_about(topic, rest):
            return rest
    return story


def _under_headline(blocks: Sequence[Block], headline: Element | None, topic: set[str]) -> list[Block]:
    if not headline:
        return _story_in(blocks, None, topic)
    story = _story_in([block for block in blocks if block.at >= headline.end], headline, topic)
    if _prose_words(story) >= MIN_WORDS:
        return story
    # Some layouts put the headline after its story, and draw it above.
    above = _story_in([block for block in blocks if block.at < headline.start], None, topic)
    return above if _prose_words(above) >= _STORY_WORDS and _is_about(topic, above) else story


def _story_in(blocks: Sequence[Block], headline: Element | None, topic: set[str]) -> list[Block]:
    kept = _without_interruptions(_without_asides(blocks, topic), topic)
    if headline:
        kept = _before_the_next_story(kept, headline, topic)
    return _tidy(_densest_part(_without_leading_notice(kept, topic)))


def _without_leading_notice(blocks: list[Block], topic: set[str]) -> list[Block]:
    """Drops a box of prose that stands before the story, and has nothing to do with its headline."""
    prose = [block for block in blocks if block.is_prose]
    if not prose or not (box := prose[0].owner.parent):
        return blocks
    notice = [block for block in prose if box.holds(block.owner)]
    rest = prose[len(notice) :]
    if rest and is_unrelated(topic, _text_of(notice)) and _is_about(topic, rest[:_OPENING_BLOCKS]):
        return [block for block in blocks if not box.holds(block.owner)]
    return blocks


def _text_of(blocks: Sequence[Block]) -> str:
    return " ".join(block.text for block in blocks[:300])[:8_000]


def _prose_words(blocks: Sequence[Block]) -> int:
    return sum(block.words for block in blocks if block.is_prose)


def _is_about(topic: set[str], blocks: Sequence[Block], least: float = _SAME_TOPIC) -> bool:
    return share_found(topic, _text_of(blocks)) >= least


def _without_asides(blocks: Sequence[Block], topic: set[str]) -> list[Block]:
    """A story may stand in something named like furniture. It then has the page's prose and its topic."""
    plain = [block for block in blocks if not block.asides]
    sizes: Counter[Element] = Counter()
    for block in blocks:
        if block.asides and block.is_prose:
            sizes[block.asides[0]] += block.words
    for box, size in sizes.most_common(1):
        inside = [block for block in blocks if box in block.asides[:1]]
        own = _prose_words([block for block in plain if block.at < box.start])
        if own < _STORY_WORDS and size > 2 * own and _is_about(topic, inside):
            for block in inside:
                block.asides = block.asides[1:]
            return _without_asides(blocks, topic)
    return plain


def _without_interruptions(blocks: Sequence[Block], topic: set[str]) -> list[Block]:
    """Drops what a heading such as "Comments" or "Related" introduces."""
    kept: list[Block] = []
    last_prose: Element | None = None
    skipped_box: Element | None = None
    resumes_in: Element | None = None
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if skipped_box and skipped_box.holds(block.owner):
            # A heading beside the story's own paragraphs may open another story, which never gives way.
            beside = resumes_in is not None and block.owner.parent is resumes_in
            if beside and block.owner.tag in HEADINGS and not block.linked and not _is_about(topic, [block]):
                resumes_in = None
            if not (beside and block.is_prose):
                continue
        skipped_box = None
        label = block.text.lower().replace("’", "'") if len(block.text) <= LONGEST_HEADING else ""
        is_heading = block.owner.tag in HEADINGS
        # Above a story, "12 comments" is only a count.
        ends = not block.linked and (is_heading or last_prose) and ENDING.fullmatch(label)
        if not (ends or INTERRUPTION.fullmatch(label)):
            kept.append(block)
            last_prose = block.owner if block.is_prose else last_prose
        elif following and (ends or (is_heading and last_prose)):
            box = next(e for e in block.owner.lineage() if e.holds(following.owner))
            if last_prose and not box.holds(last_prose):
                skipped_box, resumes_in = box, None
            elif (ends and is_heading and not _is_about(topic, [following])) or _prose_words(
                kept
            ) >= _STORY_WORDS:
                skipped_box, resumes_in = box, last_prose.parent if last_prose and not ends else None
    return kept


def _before_the_next_story(blocks: list[Block], headline: Element, topic: set[str]) -> list[Block]:
    """Widens from the headline, box by box, for as long as what is added can be the same story."""
    starts = [block.at for block in blocks]
    end = 0
    inner = headline
    for box in headline.lineage():
        wider = bisect_left(starts, box.end)
        if wider > end and _is_another_story(blocks[:end], blocks[end:wider], inner, box, topic):
            break
        if wider > end or box.tag == "article":
            inner = box
        end = wider
    return _before_another_headline(blocks[:end], headline, topic)


def _is_another_story(
    so_far: list[Block], added: list[Block], inner: Element, box: Element, topic: set[str]
) -> bool:
    words = _prose_words(so_far)
    first = next((block for block in added if block.is_prose), None)
    if first is None:
        return words >= _STORY_WORDS
    if inner.tag == "header" or words < (MIN_WORDS if inner.tag == "article" else _STORY_WORDS):
        return False
    if _prose_words(added) < words / 2 and box.tag != "article":
        return True
    headed = any(block.owner.tag in HEADINGS for block in added if block.at < first.at)
    twin = any(_alike(e, inner) for e in first.owner.lineage() if not e.holds(inner))
    is_whole = inner.tag == "article" or (twin and inner.attributes.get("class") and box.tag != "article")
    is_closed = inner.tag == "article" and words >= _STORY_WORDS  # comments keep to its topic, too
    if (is_closed or (is_whole and _has_a_headline(added, first))) and _prose_words(
        added
    ) < _LONGEST_NEIGHBOUR * words:
        return True
    return (headed or box.tag != "article" or inner.tag == "article") and not _goes_on(topic, so_far, added)


def _has_a_headline(blocks: list[Block], first_prose: Block) -> bool:
    return any(
        b.owner.tag in ("h1", "h2") and b.words >= _HEADLINE_WORDS for b in blocks if b.at < first_prose.at
    )


def _goes_on(topic: set[str], so_far: Sequence[Block], added: Sequence[Block]) -> bool:
    """Whether more text keeps to the headline's words, or to those that the story's paragraphs repeat."""
    if _is_about(topic, added):
        return True
    counts = Counter(word for block in so_far[:60] for word in key_words(block.text))
    repeated = {word for word, count in counts.most_common(10) if count > 1}
    return len(repeated) >= 5 and _is_about(repeated, added, least=0.7)


def _alike(one: Element, other: Element) -> bool:
    return one.tag == other.tag and one.attributes.get("class") == other.attributes.get("class")


def _before_another_headline(blocks: list[Block], headline: Element, topic: set[str]) -> list[Block]:
    """A heading may start another story. The more it looks like a headline, the less else it takes."""
    words = list(accumulate(block.words if block.is_prose else 0 for block in blocks))
    headings = [at for at, b in enumerate(blocks) if words[at] >= MIN_WORDS and _is_heading(b)]
    for at in [at for at in headings if blocks[at].words >= 4][:_MOST_HEADLINES]:
        block = blocks[at]
        own_article = any(e.tag == "article" and not e.holds(headline) for e in block.owner.lineage())
        same_rank = block.owner.tag == headline.tag
        if (own_article and block.owner.tag == "h1") or (
            (own_article or same_rank) and not _goes_on(topic, blocks[:at], blocks[at:])
        ):
            return blocks[:at]
    return blocks


def _is_heading(block: Block) -> bool:
    return block.owner.tag in HEADINGS or "headline" in block.owner.attributes.get("class", "")


def _densest_part(blocks: list[Block]) -> list[Block]:
    """The blocks of the one box where prose most outweighs links and labels."""
    starts = [block.at for block in blocks]
    totals = [0.0, *accumulate(map(_worth, blocks))]
    boxes: dict[Element, tuple[int, int]] = {}
    for block in blocks:
        for box in (e for e in block.owner.lineage() if e.tag != "p"):
            if box in boxes:
                break
            boxes[box] = bisect_left(starts, box.start), bisect_left(starts, box.end)
    if not boxes:
        return []
    most = max(totals[end] - totals[start] for start, end in boxes.values())
    good = [
        (start, end) for start, end in boxes.values() if totals[end] - totals[start] >= min(most, 0.9 * most)
    ]
    start, end = min(good, key=lambda span: span[1] - span[0])
    return blocks[start:end]


def _worth(block: Block) -> float:
    if block.linked >= 0.5:
        return -block.words / 2
    if block.is_prose or block.owner.tag in ("p", "li", "tr", "pre"):
        return block.words
    return 0 if block.owner.tag in HEADINGS else -1


def _tidy(blocks: list[Block]) -> list[Block]:
    kept = [b for b in blocks if b.linked < 0.7 or (b.words >= 20 and b.owner.tag == "p")]
    while kept and kept[-1].owner.tag in HEADINGS:
        kept.pop()
    return kept
