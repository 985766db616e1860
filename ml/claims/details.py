"""Whether a text that is near a claim has another name, number or place in it, or says the opposite."""

import re
from collections.abc import Iterator, Set
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from ml.claims.words import sentences, spelled, term_of, terms

_LONGEST_SWAP = 4  # words
_LONGEST_NOTICE = 12  # telling words; in a longer claim, a death may be a mere circumstance
_MOSTLY, _NEARLY_ALL = 0.5, 0.7
_AMERICA = re.compile(r"\b(?:U\.?S\.?A?\b\.?|(?i:united states|american?s?\b))")
# Checks write "U.S. President", where everyone else leaves the country out.
_BEFORE_TITLE = re.compile(r"\bU\.S\. (?=President|Vice|Sen\b|Senator|Rep\b)")
_ENDING = re.compile(r"(?<=\w{3})(?:s|ed|ing|e|es)$")

_NUMERALS = "two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth"
_VALUES = {word: value for words in (_NUMERALS, _ORDINALS) for value, word in enumerate(words.split(), 2)}
_VALUES |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100}
_SCALES = {"hundred": 1e2, "k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6}
_SCALES |= {"b": 1e9, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
_NUMBER = re.compile(
    rf"(?<![\w.])(?<!covid[- ])(\d[\d,]{{0,20}}(?:\.\d+)?|(?:{'|'.join(_VALUES)})\b)"
    rf"(?:[ -]?({'|'.join(_SCALES)})\b)?"
)

_TITLE_WORDS = """
    president vice former senator sen rep representative congressman congresswoman gov governor dr mr mrs ms
    secretary speaker actor actress singer breaking news video photo photograph picture image watch update rip
"""
_CALENDAR = """
    january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday
"""
_TITLES = frozenset(terms(_TITLE_WORDS))
_NO_NAMES = _TITLES.union(terms(_CALENDAR))
_OPPOSITE_WORDS = """
    increase raise rise rose higher grew boost / decrease reduce cut lower fell fall drop decline;
    ban outlaw prohibit illegal / allow legalize legalise legal permit lift;
    support endorse approve signed passed / oppose veto condemn; won win / lost lose;
    dead died dies killed / alive survived recovered; guilty convicted / acquitted innocent cleared;
    safe harmless / unsafe dangerous deadly; cause / prevent cure; bought buy / sold sell;
    open reopen / close shut; hired / fired; arrested jailed / released freed; highest / lowest;
    best / worst; accept / refuse; effective / ineffective; son / daughter; stand / kneel; help / harm
"""
_OPPOSITES = [[frozenset(terms(side)) for side in pair.split("/")] for pair in _OPPOSITE_WORDS.split(";")]
_EVENT_WORDS = """
    die dying dead death rip passed killed murdered suicide fatal slain executed perished;
    divorce split separate breakup; arrested jailed detained custody handcuffed busted
"""
_EVENTS = [frozenset(terms(event)) for event in _EVENT_WORDS.split(";")]
_OF_ANY_EVENT = frozenset(terms("away age aged year old")).union(*_EVENTS)
_RELATIVES = (
    "wife|husband|son|daughter|brother|sister|mother|father|mom|mum|dad|friend|dog|cat|lawyer|aide|ex"
)
_SOMEONES = re.compile(rf"\b([A-Z]\w+)['’]s? (?:\w+ )?((?i:{_RELATIVES}))\b")
_ALL = re.compile(r"(?i)\b(?:all|every) (?:of )?(?:its |the |their )?(\w+)")
_SOME = re.compile(r"(?i)\b(?:one|some|several|a few|two|three|\d+) (?:of )?(?:its |the |their )?(\w+)")


class _Word(NamedTuple):
    stem: str
    name: int  # the same number for a run of capitalised words; 0 for any other word
    telling: bool  # its case, which says little in a headline's capitals or at the start of a sentence


def differs(passage: str, whole: str, claim: str, about: str, headline: str | None = None) -> bool:
    """`whole` is the text around the passage too, and `about` is all that the fact-check says.

    What the check's `headline` leaves out of the claim, a post may leave out too.
    """
    said, claimed = _words(passage), _words(claim)
    headline = headline or claim
    present, known, needed = ({word.stem for word in _words(text)} for text in (whole, about, headline))
    return (
        _edited(passage, claim)
        or _other_number(passage, whole, claim)
        or _swapped_name(said, claimed, present, known)
        or _other_name(said, claimed, present, known, needed)
        or _opposite(set(terms(passage)), set(terms(claim)))
        or _lacks_event(*(set(terms(text)) for text in (whole, claim, headline)))
        or _narrower(passage, claim)
        or _of_a_relative(passage, claim, about)
    )


def is_altered(one: str, other: str) -> bool:
    """Much the same words, with another name or number in one place."""
    return _edited(one, other) and _edited(other, one)


def replacements(passage: str, claim: str) -> Iterator[tuple[list[str], list[str]]]:
    """Where a passage is nearly word for word: the claim's telling words, and those in their place."""
    said, claimed = (spelled(_one_america(text)) for text in (passage, claim))
    ours, theirs = ([_stem(word) for word in words] for words in (said, claimed))
    if len(set(ours) & set(theirs)) < _NEARLY_ALL * len(set(theirs)):
        return
    matcher = SequenceMatcher(None, theirs, ours, autojunk=False)
    if sum(block.size for block in matcher.get_matching_blocks()) < _NEARLY_ALL * len(theirs):
        return
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        old, new = (
            [word for word in words if (term := term_of(word)) is not None and term not in _TITLES]
            for words in (claimed[start:end], said[new_start:new_end])
        )
        if change == "replace" and old and 0 < len(new) <= _LONGEST_SWAP:
            yield old, new


def name_terms(text: str) -> set[int]:
    return {term for word in spelled(text) if word[0].isupper() and (term := term_of(word)) is not None}


def tells_only_the_event(text: str, claim: str) -> bool:
    """That someone died, parted or was arrested, with next to nothing of the claim's how, when or where."""
    claimed = terms(claim)
    at = next((at for at, term in enumerate(claimed) if any(term in event for event in _EVENTS)), None)
    if at is None:
        return False
    particulars = set(claimed[at:]) - _OF_ANY_EVENT
    return not particulars or len(particulars.intersection(terms(text))) < min(len(particulars), 2)


def with_synonyms(said: Set[int]) -> set[int]:
    """For the few events that hoaxes announce again and again, in any words."""
    return set(said).union(*(event for event in _EVENTS if event & said))


def _one_america(text: str) -> str:
    return _AMERICA.sub("USA", _BEFORE_TITLE.sub("", text))


def _stem(word: str) -> str:
    """Cut short, so that "Democrats" and "Democratic" are one name."""
    return word if word[0].isdigit() else _ENDING.sub("", word.lower())[:6]


def _words(text: str) -> list[_Word]:
    found, run = [], 0
    for sentence in sentences(_one_america(text)):
        words = spelled(sentence)
        cased = sum(word[0].islower() and term_of(word) is not None for word in words) > len(words) / 8
        for place, word in enumerate(words):
            run += place == 0 or not word[0].isupper()
            if (term := term_of(word)) is not None and term not in _NO_NAMES and not word[0].isdigit():
                found.append(_Word(_stem(word), run if word[0].isupper() else 0, cased and place > 0))
    return found


def _edited(passage: str, claim: str) -> bool:
    for old, new in replacements(passage, claim):
        old_numbers, new_numbers = _numbers(" ".join(old)), _numbers(" ".join(new))
        if old_numbers and new_numbers:
            if old_numbers != new_numbers:
                return True
        elif all(word[0].isupper() for word in old) and set(map(_stem, old)) != set(map(_stem, new)):
            return True
    return False


def _numbers(text: str) -> set[float]:
    return {
        float(_VALUES.get(digits) or digits.replace(",", "")) * _SCALES.get(scale, 1)
        for digits, scale in _NUMBER.findall(text.lower())
    }


def _other_number(passage: str, whole: str, claim: str) -> bool:
    """The claim's number is gone, and another of its kind, a year or an amount, has come."""
    claimed = _numbers(claim)
    gone, come = claimed - _numbers(whole), _numbers(passage) - claimed
    return any(_is_year(old) == _is_year(new) for old in gone for new in come)


def _is_year(number: float) -> bool:
    return 1900 < number < 2100 and number != 2000


def _swapped_name(said: list[_Word], claimed: list[_Word], present: Set[str], known: Set[str]) -> bool:
    """Other words stand just where the claim has a name, or two names have changed places."""
    ours, theirs = [word.stem for word in said], [word.stem for word in claimed]
    if sorted(ours) == sorted(theirs):
        moved = [at for at, stem in enumerate(theirs) if stem != ours[at]]
        if len(moved) in (2, 4) and all(claimed[at].name for at in moved) and moved[-1] - moved[0] > 1:
            return True
    matcher = SequenceMatcher(None, theirs, ours, autojunk=False)
    is_close = sum(block.size for block in matcher.get_matching_blocks()) >= _MOSTLY * len(theirs)
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        old, new = claimed[start:end], said[new_start:new_end]
        if change == "replace" and max(len(old), len(new)) <= (_LONGEST_SWAP if is_close else 1):
            # "Trump" is "Donald Trump", but "Eric Trump" is not.
            renames = len(old + new) == 2 and _joins_a_name(new[0], said)
            kept = set() if renames else {word.name for word in claimed if word.stem in present}
            gone = any(word.name and word.stem not in present and word.name not in kept for word in old)
            come = [word for word in new if word.stem not in known]
            if gone and any(word.name or (is_close and not word.telling) for word in come):
                return True
    return False


def _joins_a_name(word: _Word, said: list[_Word]) -> bool:
    """A capital that stands alone, as at the start of "Creepy photos of Trump", is nobody's first name."""
    return not word.name or sum(other.name == word.name for other in said) > 1


def _other_name(
    said: list[_Word], claimed: list[_Word], present: Set[str], known: Set[str], needed: Set[str]
) -> bool:
    """It says much the same in any order, without a name of the claim's and with one that is new."""
    predicate = {word.stem for word in claimed if not word.name}
    if len(predicate & present) < _MOSTLY * len(predicate) or len(said) > 2 * len(claimed):
        return False
    names = [name for name in _names(claimed) if name != ["usa"] and not needed.isdisjoint(name)]
    gone = any(map(present.isdisjoint, names))
    return gone and any(known.isdisjoint(name) for name in _names(said))


def _names(words: list[_Word]) -> list[list[str]]:
    """Runs of capitals, less a lone one that may only open its sentence."""
    runs = (list(run) for name, run in groupby(words, lambda word: word.name) if name)
    return [[word.stem for word in run] for run in runs if any(word.telling for word in run)]


def _lacks_event(said: Set[int], claimed: Set[int], headline: Set[int]) -> bool:
    """A birthday greeting has every name and number of a death hoax."""
    if len(claimed) > _LONGEST_NOTICE:
        return False
    return any(event & claimed and event & headline and not event & said for event in _EVENTS)


def _narrower(passage: str, claim: str) -> bool:
    """One of its shops is closing, and not all of them."""
    wholly, partly, also_wholly = (
        set(terms(" ".join(amount.findall(text))))
        for amount, text in ((_ALL, claim), (_SOME, passage), (_ALL, passage))
    )
    return bool(wholly & partly - also_wholly)


def _of_a_relative(passage: str, claim: str, about: str) -> bool:
    """It is the actor's brother who has died."""
    names, known = name_terms(claim), set(terms(about))
    return any(
        term_of(name) in names and term_of(kin) not in known for name, kin in _SOMEONES.findall(passage)
    )


def _opposite(said: Set[int], claimed: Set[int]) -> bool:
    return any(
        claimed & one and not said & one and said & other and not claimed & other
        for pair in _OPPOSITES
        for one, other in (pair, pair[::-1])
    )
