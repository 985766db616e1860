"""Whether a text asserts a claim, or denies it, reports on it or asks about it. These rules read English."""

import re
from collections import Counter
from collections.abc import Sequence

from ml.claims.factchecks.ratings import ruling_of
from ml.claims.words import plain, sentences, terms

_OPENING_CHARS, _ARTICLE_CHARS = 600, 4_000


def _any_of(phrases: str) -> re.Pattern[str]:
    """Matches in `plain` text, which has no capitals, punctuation or apostrophes."""
    return re.compile(r"\b(?:" + re.sub(r"\s*\n\s*", "|", phrases.strip()) + r")\b")


_NOT = r"(?:not|never|cannot|(?:is|are|was|were|do|does|did|has|have|had|ca|wo|would|could|should|ai)nt)"
_NEGATION = _any_of(rf"""
    {_NOT}(?! (?:only|just|believe|even believe|wait|stop))
    no(?! (?:reason|wonder|joke|doubt|matter))|none|nobody|nothing|neither|nor|rather than
""")
# These turn a whole text against the claim, wherever they stand.
_DISPUTE = _any_of(rf"""
    false(?:ly|hoods?)?(?! flag)|fake[ds]?|hoax\w*|debunk\w*|myths?|untrue|bogus|baseless\w*|unfounded|phony
    misleading|[md]isinformation|fabricat\w+|doctored|photoshop\w*|deepfakes?|ai generated|satir\w+|parody
    spoof|just kidding|prank\w*|fraudulent|a con|chain (?:letter|mail|message)s?
    fell for|whatever you (?:read|heard?)
    scams?|scammers?|phishing|rumou?r\w*|fact ?check\w*|snopes|politifact|refut\w+|disprove[dn]?
    incorrect\w*|inaccurate|wrongly|mistakenly|erroneous\w*|unproven|unverified|unsubstantiated|unconfirmed
    retract\w+|correction|conspiracy theor\w+|urban legend|nonsense|rubbish|bullshit|made (?:it |this )?up
    out of context|misquot\w+|misattribut\w+|miscaption\w+|misconception|april fools?|alive and well
    (?:a|total|complete|all|are|spreading|these|this) lies?|(?:going|doing) (?:around|round|the rounds)
    circulat\w+|(?:no|zero|without|{_NOT} any) (?:\w+ )?(?:evidence|proof|truth|basis|record|such)
    {_NOT} (?:\w+ )?(?:true|real|correct|accurate|the case|happen\w*|fall for|be fooled|what happened)
    (?:dont|do not|never|stop) (?:believ|shar|spread|forward)\w*|contrary to|despite (?:what|claims|reports)
    (?:this|that|it|which|claim|story|post)(?: is| was)? (?:\w+ )?wrong|yeah right|nope
    den(?:y|ies|ied) (?:it|this|that|the (?:claim|story|report)s?)|(?:has|have|was|been) denied(?=$| \.)
    (?:posts?|memes?|users|messages?|tweets?) (?:\w+ ){{0,3}}(?:claim|say|said|alleg|read)\w*|^(?:the )?claim$
""")
# These do so only in the sentence that carries the claim.
_DISTANCE = _any_of(r"""
    den(?:y|ies|ied|ying|ial)|disput\w+|dismiss\w*|reject\w*|claim(?:s|ed|ing)?|alleg\w+|purport\w+
    supposedly|viral|posts? (?:says?|said|saying|suggests?)|(?:people|users|some|many) (?:say|think|believe)
    (?:are|keeps?) saying|(?<!\bi )(?:believe[sd]?|thinks?|thought)|swears?|insist\w*
    whether|wonder(?:ing)? if|unlikely|doubt\w*|idea that
    notion that|theory that|story that|lies?|lied|lying|wrong(?! with)|jok(?:e|ed|ing)|imagine|what if|^if
    poised|wants to|considering|considers|urges|calls (?:on|for)|might|wish\w*|should be|ought to|pretend\w*
""")
_SPEECH = _any_of(
    r"sa(?:ys?|id|ying)|tells|told|according to|posted(?= that)|tweet(?:s|ed)|wr(?:ote|ites)|stat(?:ed|ement)"
)
_CLAIMED_SPEECH = _any_of(r"admitted|announced|claimed|called|declared|warned|quote\w*|reported|ruled")
_BARE_DENIAL = _any_of(rf"^(?:no|not so|not really|wrong|lies?)$|^(?:\w+ ){{1,4}}{_NOT}(?: \w+)?$")
# What follows these words in a sentence is asked, not stated.
_UNSURE = _any_of(rf"""
    (?:{_NOT} (?:sure|know|tell)|no idea|wondering|whether|if (?:this|its?|that)|hope (?:this|its?)).*
    (?:can|could) (?:you|u|someone|somebody|anyone).*|(?:true|real|fact|legit) or .*|\w+ or (?:true|real|not)
    (?:please|pls) (?:fact ?check|debunk).*|(?:fact ?check|debunk) (?:\w+ )?(?:please|pls)|fact ?check this
""")
_ASKING = _any_of(r"^(?:is|are|was|were|do|does|did|has|have|can|could|will|would|should)")
_PRESUMING = _any_of(
    r"did (?:you|yall|u) know|why|how come|^(?:how|what|when|where|who)(?! true| likely| if| many)"
)
_CLAUSE_BREAK = re.compile(r"[,;:!?…]\s|\.\s|\s[-–]\s|\b(?:and|but|because|while|so|if|when)\b")
_OPENS_WITH_NO = re.compile(r"\W*no\s*[,:–-]", re.IGNORECASE)
_THE_STORY = _any_of(r"""
    claims?|story|article|posts?|rumou?rs?|hoax|quote|message|text|piece|satire|none of
    ^(?:this|that|its?) (?:is|was|a|never)
    no (?:\w+ )?(?:evidence|proof|truth)|fact ?check\w*|debunk\w*|snopes|politifact
""")
_VERDICT = _any_of(r"""
    (?:is|are|was|were|its|thats) (?:\w+ )?(?:false|fake|untrue|a hoax|not true|fabricated|misleading)
    no (?:\w+ )?(?:evidence|proof|truth)|our (?:ruling|rating|verdict)|we rate|debunk\w*|fact ?check\w*
    false(?:ly)? claim\w*|baseless\w*|isnt true
""")
_CHECKING_HEADLINE = re.compile(
    r"^\W*(?:no,|false:|fake:|debunk)|fact[- ]?check(?:ed|ing)?\s*[:|–—-]|[:|–—-]\s*fact[- ]?check\W*$"
    r"|\bdebunk(?:ed|ing)\b|\bno evidence\b|\bfalse(?:ly)? claim",
    re.IGNORECASE,
)


def asserts(passage: Sequence[str], rest: Sequence[str], claim: str) -> bool:
    """`passage` is the sentences that carry the claim. A cue that the claim itself has does not count."""
    said, claimed = plain(" ".join(passage)), plain(claim)
    return not (
        _negations(" ".join(passage), claim) != _negations(claim, " ".join(passage))
        or _has_more(_DISPUTE, said, claimed)
        or _has_more(_DISTANCE, said, claimed)
        or _attributes(said, claimed)
        or (all(map(_leaves_open, passage)) and not _is_question(claim))
        or (_OPENS_WITH_NO.match(passage[0] if passage else "") and not _OPENS_WITH_NO.match(claim))
        or disputes(rest, "")
        or any(_BARE_DENIAL.search(remark) for remark in _remarks(rest))
        or any(mark in sentence for mark in "❌🚫🙄" for sentence in (*passage, *rest))
    )


def disputes(lines: Sequence[str], claim: str) -> bool:
    """These sentences, which stand around a claim, speak against it."""
    remarks = _remarks(lines)
    is_rating = any(ruling_of(remark) in ("false", "satire") for remark in remarks)
    return is_rating or _has_more(_DISPUTE, " . ".join(remarks), plain(claim))


def calls_it_false(lines: Sequence[str]) -> bool:
    """These lines, which were added to a story, dispute that story and not something else."""
    about_it = [line for line in lines if len(line.split()) < 5 or _THE_STORY.search(plain(line))]
    return disputes(about_it, "") or any(map(_CHECKING_HEADLINE.search, lines))


def argues_against(title: str, text: str, claim: str) -> bool:
    """An article calls something false, so its headline or its lead may only be quoting."""
    opening = [title, *sentences(text[:_OPENING_CHARS])]
    return disputes(opening, claim) or bool(_CHECKING_HEADLINE.search(title)) or _gives_verdict(text, claim)


def is_debunk(title: str, text: str) -> bool:
    """It announces a fact-check and gives a verdict. Such a text quotes false news, and so reads like it."""
    headline = title or text[:200].partition("\n")[0]
    return bool(_CHECKING_HEADLINE.search(headline)) and _gives_verdict(text.removeprefix(headline), "")


def _gives_verdict(text: str, claim: str) -> bool:
    return _has_more(_VERDICT, " . ".join(map(plain, sentences(text[:_ARTICLE_CHARS]))), plain(claim))


def _negations(text: str, other: str) -> int:
    """Those that bear on what both texts speak of: "I can't wait" denies no claim."""
    shared, count = set(terms(other)), 0
    for clause in map(plain, _CLAUSE_BREAK.split(text)):
        for negation in _NEGATION.finditer(clause):
            before, after = terms(clause[: negation.start()]), terms(clause[negation.end() :])
            count += not after or not shared.isdisjoint(before[-2:] + after[:3])
    return count


def _has_more(cues: re.Pattern[str], text: str, claim: str) -> bool:
    found = Counter(cue[:4] for cue in cues.findall(text))
    return bool(found and found - Counter(cue[:4] for cue in cues.findall(claim)))


def _attributes(said: str, claimed: str) -> bool:
    """As in "The senator says that ...", where the senator is no part of the claim."""
    if _SPEECH.search(claimed) or _CLAIMED_SPEECH.search(claimed) or not (speech := _SPEECH.search(said)):
        return False
    if speech[0] == "according to":
        return True
    speaker = said[: speech.start()].split()[-2:]
    return not set(speaker) & set(claimed.split())


def _remarks(lines: Sequence[str]) -> list[str]:
    """Without the questions: "Is this a hoax?" asks for a check, and disputes nothing."""
    clauses = (clause for line in lines if not _is_question(line) for clause in plain(line).split(" but "))
    return [_UNSURE.sub("", clause).strip() for clause in clauses]


def _leaves_open(sentence: str) -> bool:
    """To ask why something happened is to say that it did."""
    stated, _, last_clause = sentence.rpartition(", ")
    if len(stated.split()) > len(last_clause.split()) and _ASKING.search(plain(last_clause)):
        sentence = stated  # as in "The bridge was sold, is this true?"
    return _is_question(sentence) and not _PRESUMING.search(plain(sentence))


def _is_question(sentence: str) -> bool:
    ending = re.sub(r"[^\w?.]+$", "", sentence)
    return ending.endswith("?") or (not ending.endswith(".") and bool(_ASKING.search(plain(sentence))))
