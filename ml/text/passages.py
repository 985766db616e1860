"""What the encoder reads: in training any passage, and in serving the headline and the opening."""

from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

PASSAGE_TOKENS = 96


@dataclass(frozen=True, slots=True)
class Passage:
    ids: list[int]
    lines: list[int]  # the sentence that each token belongs to


def passage_from(tokenizer: Tokenizer, lines: Sequence[str], first: int = 0) -> Passage:
    """As much as fits, starting at a sentence."""
    start, end = (tokenizer.token_to_id(mark) or 0 for mark in ("<s>", "</s>"))
    ids, owners = [start], [first]
    for number in range(first, len(lines)):
        room = PASSAGE_TOKENS - 1 - len(ids)
        if room == 0:
            break
        tokens = tokenizer.encode(" " + lines[number][: 10 * room], add_special_tokens=False).ids[:room]
        ids += tokens
        owners += [number] * len(tokens)
    return Passage([*ids, end], [*owners, owners[-1]])
