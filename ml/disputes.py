"""Whether a post's own words say that what it links to is false.

A dispute has to be about the link. "This is a hoax" is one, and "climate change is a hoax" is not.
"""

import re
from functools import lru_cache

_LONGEST = 2_000  # a dispute comes early, and platforms' posts are shorter

_FALSE = r"""(?:
    fake(?:\s?news)? | faked | false | hoax | untrue | bogus | fabricat(?:ed|ion) | made[\s-]up | debunked
    | disproven | discredited | retracted | photoshopped | doctored | misleading | baseless | unfounded
    | inaccurate | incorrect | [md]isinfo(?:rmation)? | not\s(?:true|real|accurate)
    | fals[oa] | bulo | mentira | faux | intox | falsch(?:meldung)? | bufala | hoaks
)"""
_DEGREE = r"""(?:(?:
    an? | un | una | ein | eine | all | just | also | so | still | yet | another | more | been | being | now
    | already | long | big | fat | old | known | total | complete | pure | utter | absolute | obvious | proven
    | mostly | partly | rated | confirmed | flat[\s-]out | 100% | \w+ly | to\sbe | of\scourse | in\sfact
)\s)*"""
_THING = r"""(?:
    story | stories | article | link | claims? | headline | report | rumou?r | quote | post | piece | site
    | website | photos? | pictures? | pics? | images? | video | screenshot | one
)"""
_THIS = rf"""(?:
    (?:this|that|these|those)(?:\s(?:\w+\s)?{_THING}(?:\s[\w#]+){{0,7}}?)? | it
    | the\s(?:viral\s|whole\s|linked\s)?{_THING}(?:\s(?:below|above|here|(?:that|about|of)(?:\s\w+){{1,9}}?))?
    | esto | eso | isso | das | c
)"""
_IS = r"(?:'s|'est|\s(?:is|was|are|were|has|have|got|looks|seems|turned\sout|turns\sout|es|é|ist))"
_DISPUTE = re.compile(
    rf"""
    \b{_THIS}{_IS}\s{_DEGREE}(?:{_FALSE}|(?:lie|scam|myth|nonsense|satire|parody)(?!\s\w))\b(?!\s(?:flag|alarm|media))
    | \b{_THIS}\s(?:(?:is|was|are)n'?t\s{_DEGREE}(?:true|real|accurate)\b|(?:never|did\snot|didn'?t)\shappen)
    | \bnone\sof\s(?:this|it|that)\sis\strue | \bno\struth\s(?:to|in)\s(?:this|it|that)
    | ^(?:\w+\s){{5,}}is\s(?:fake\snews|(?:an?\s)?(?:fake|false|made-up)\s{_THING})\b
    | \b{_THING}\s(?:not\strue|debunked)$
    | \b(?:this|another)\s(?:debunked|fake|false|bogus|fabricated|made-up)\s(?:news\s)?{_THING}\b
    | \b(?:sharing|spreading|share|spread|believe|debunk\w*)\sthis\s{_DEGREE}(?:{_FALSE}|lie|nonsense)\b
    | \bwe(?:'ve|\shave)?\s(?:debunked|rated?)\s(?:this|it)(?:\s{_THING})?(?:\s{_DEGREE}{_FALSE}|$)
    | ^(?:please\s|so\s)?(?:don'?t|do\snot)\s(?:fall\sfor|share|spread|believe|retweet)\sthis(?:\s{_THING})?$
    | ^(?:please\s)?stop\s(?:sharing|spreading)\sthis\b
    """,
    re.VERBOSE,
)
_BARE_VERDICT = re.compile(
    rf"(?:(?:no|nope|warning)\s)?{_DEGREE}{_FALSE}(?:\s(?:{_THING}|alert))?", re.VERBOSE
)
# What follows these is someone else's view, or a wish.
_NOT_ASSERTED = re.compile(
    r"\b(?:they|media|msm|press|cnn|liberals|libs|left|censors|facebook|elites?|sheep|who|anyone|you|people)"
    r"(?:'ll|'re)?\s(?:\w+\s){0,3}?(?:call|sa[iy]|claim|label|t[eo]l|insist|th[io][nu]|want|pretend|scream)"
    r"|\b(?:if|whether|unless|hope|hoping|wish|thought|told|(?:not|n't)\s(?:think|say|believe|tell))"
)
_STANDS_BY_IT = re.compile(
    r"(?:\b(?:but|yet|well|turns\sout|turned\sout)\b,?|^|[.!?]\s)\s?(?:it|this)(?:'s|\sis|\swas)\s"
    r"(?:all\s|100%\s|\w+ly\s)?(?:true|real)\b(?!\s\w)"
    r"|\bthey(?:\slied|(?:\swere|\sare|'re)\s(?:wrong|lying))|\bthey\s(?:said|say|called\sit)[.!]"
)
_HEADED_AS_CHECK = re.compile(r"\W*fact[\s-]?check(?:ed)?\s?[:|–—-]")
_OTHER_TARGET = re.compile(r"\b(?:media|msm|cnn|they|truth)\b")
_MENTIONS_FALSEHOOD = re.compile(
    rf"""{_FALSE} | n'?t\b | not\s | never | none\s | no\struth
    | lie | scam | myth | nonsense | satire | parody | stop\ss | fact | debunk""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"https?:\S+|(?:\b(?:rt|via)\s)?@[\w.@-]+")
_QUOTED_WORDS = re.compile(r'["“](?:\w+\s?){1,3}[.!,]?["”]')
_SENTENCE = re.compile(r"([^.!?\n|]+)([.!?\s]*)")
_CLAUSE_BREAK = re.compile(r"[^\w\s'%-]|\s-+\s")


def _plain(text: str) -> str:
    return text[:_LONGEST].lower().replace("’", "'")


@lru_cache(maxsize=256)
def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", _plain(text)))


def disputes(text: str, title: str = "") -> bool:
    """`title` is the linked story's headline: a post that repeats it says nothing of its own."""
    text = _plain(text)
    if not _MENTIONS_FALSEHOOD.search(text):
        return False
    text = _QUOTED_WORDS.sub(" _ ", _ADDRESS.sub("|", text))
    if _STANDS_BY_IT.search(text):
        return False
    if _HEADED_AS_CHECK.match(text):
        return True
    aimed_elsewhere = _OTHER_TARGET.search(text)
    for sentence, ending in _SENTENCE.findall(text):
        if "?" in ending or (len(sentence.split()) > 2 and _words(sentence) in _words(title)):
            continue
        asserted = _NOT_ASSERTED.split(sentence, maxsplit=1)[0]
        for clause in _CLAUSE_BREAK.split(asserted):
            clause = " ".join(clause.split())
            if _DISPUTE.search(clause) or (not aimed_elsewhere and _BARE_VERDICT.fullmatch(clause)):
                return True
    return False
