"""How much two texts have in common on the page: their letters, numbers and names."""

import re
from functools import cached_property

from ml.claims.words import letter_runs, plain, spelled, terms_of_word
from ml.inputs.language import detect_language

_NUMBER = re.compile(r"\d{1,30}")
_PERCENTAGE = re.compile(r"\b(\w{1,30}) (\d[\d.,]{0,9}) ?(?:%|per ?cent)")
_THOUSANDS = re.compile(r"(?<=\d)[,. \u202f](?=\d{3}\b)")
_RUN = 4  # letters
_SAME_NAME = 0.5  # of its runs of letters, which allows for endings and misreadings


class Wording:
    """One text, prepared for comparing with others."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def plain(self) -> str:
        return plain(self.text)

    @cached_property
    def runs(self) -> frozenset[str]:
        """Without spaces, which a picture's reader often loses."""
        return frozenset(letter_runs(self.plain.replace(" ", ""), _RUN))

    @cached_property
    def language(self) -> str | None:
        return detect_language(self.text)

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset(map(int, _NUMBER.findall(_THOUSANDS.sub("", self.text))))

    @cached_property
    def names(self) -> frozenset[str]:
        """Its capitalised words, roughly."""
        return frozenset(
            word.casefold() for word in spelled(self.text) if word[0].isupper() and terms_of_word(word)
        )

    @cached_property
    def words_before_percentages(self) -> dict[str, str]:
        return {number: word for word, number in _PERCENTAGE.findall(self.text.casefold())}

    def share_in(self, other: "Wording") -> float:
        return len(self.runs & other.runs) / len(self.runs)

    def names_not_in(self, other: "Wording") -> int:
        return sum(not other._has_name(name) for name in self.names)

    def swaps_a_detail_with(self, other: "Wording") -> bool:
        """Each has a name, or each has a number, that the other lacks."""
        has_other_numbers = self.numbers - other.numbers and other.numbers - self.numbers
        return bool(has_other_numbers or (self.names_not_in(other) and other.names_not_in(self)))

    def uses_a_percentage_otherwise_than(self, other: "Wording") -> bool:
        """One word tells a change ("by 5%") from a level ("to 5%"), and the stance model reads past it."""
        ours, theirs = self.words_before_percentages, other.words_before_percentages
        differs = any(ours[number] != theirs[number] for number in ours.keys() & theirs.keys())
        return differs and not self.is_in_another_language_than(other)

    def is_in_another_language_than(self, other: "Wording") -> bool:
        return bool(self.language and other.language) and self.language != other.language

    def _has_name(self, name: str) -> bool:
        runs = letter_runs(name, _RUN)
        return sum(run in self.plain for run in runs) >= _SAME_NAME * len(runs)
