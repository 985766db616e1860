"""Whether a post's own words say that what it links to is false.

A dispute has to be about the link. "This is a hoax" is one, and "climate change is a hoax" is not.
Missing a dispute accuses its author, while seeing one too many only loses a share.
"""

import re

_LONGEST = 2_000  # a dispute comes early, and platforms' posts are shorter


def _any_of(*patterns: str) -> str:
    """A space in a pattern is a space: clauses are matched with single spaces between their words."""
    return f"(?:{'|'.join(patterns)})"


_FALSE = _any_of(
    r"fake(?: ?news)?|faked|false|hoax|untrue|bogus|fabricat(?:ed|ion)|made[ -]up|debunked|disproven|refuted",
    r"discredited|retracted|photoshop(?:ped)?|doctored|misleading|baseless|unfounded|inaccurate|incorrect",
    r"[md]isinfo(?:rmation)?|not (?:true|real|accurate)|pants on fire|deep ?fake|ai[ -]generated",
    r"not an? (?:real|true|genuine) (?:news|story|article|quote|photo)",
    r"fals[oa]|bulo|mentira|faux|intox|falsch(?:meldung)?|bufala|hoaks",
)
_NOT_NEWS = (
    r"(?:lies?|scam|myth|nonsense|satire|parody|rubbish|garbage|propaganda|clickbait|fiction|bullshit|bs)"
)
_DEGREE = _any_of(
    r"an?|un|una|ein|eine|all|just|also|so|still|yet|another|more|been|being|now|already|long|big|fat|old",
    r"known|total|complete|pure|utter|absolute|obvious|proven|viral|rated|confirmed|flat[ -]out|100%|\w+ly",
    r"to be|of course|in fact|and|from|(?:load|full|pack) of|classic",
)
_QUITE = f"(?:{_DEGREE} ){{0,4}}"
_THING = _any_of(
    r"story|stories|articles?|links?|claims?|headlines?|reports?|rumou?rs?|quotes?|posts?|piece|site|website",
    r"photos?|pictures?|pics?|images?|videos?|screenshot|one",
)
_THIS = _any_of(
    rf"(?:this|that|these|those)(?: (?:\w+ )?{_THING}(?: \w+){{0,7}}?)?",
    rf"(?:^|the )(?:viral |whole )?{_THING}"
    r"(?: below| above| here| (?:that|about|of|i|going)(?: \w+){1,9}?)?",
    r"it|shit|esto|eso|isso|das|c",
)
_IS = r"(?:'?s|'est| (?:is|was|are|were|has|have|got|seems|turn(?:s|ed) out|es|é|est|ist))"
_DISPUTE = re.compile(
    _any_of(
        rf"\b{_THIS}{_IS} {_QUITE}(?:{_FALSE}\b(?! flag| alarm| media)|{_NOT_NEWS}(?:$| and ))",
        rf"^(?:this|that|it){_IS} wrong (?:because|since|as)\b",
        rf"\b{_THIS}{_IS} (?:(?:factually|simply|plain|flat[ -]out) wrong|\w+ and {_QUITE}{_FALSE})\b",
        rf"\b(?:this|that|the) {_THING} is {_QUITE}wrong$",
        rf"\b{_THIS} {_QUITE}(?:is|was|are)n'?t {_QUITE}(?:true|real|accurate)\b",
        rf"(?:^|\b{_THIS} )(?:never|did ?n[o']?t) happen(?:ed)?\b(?! under| before| when| ever| like)",
        rf"\b(?:none of|not a word of|nothing (?:in|about)) (?:this|it|that)(?: {_THING})?"
        r" (?:is true|happened)",
        r"\b(?:no|zero) (?:truth|evidence) (?:(?:to|in|for) (?:this|it|that)\b|(?:this|it) happened)",
        rf"^(?:\w+ ){{5,}}is (?:fake news|(?:an? )?(?:fake|false|made-up) {_THING})\b",
        rf"\b{_THING} (?:not true|debunked)$",
        rf"(?:^|\b(?:this|these|another|here's an?) )(?:debunked|fake|false|bogus|fabricated)"
        rf" (?:news )?{_THING}\b",
        r"\b(?:hoax|[md]isinformation) (?:saying|claiming|going a?round|circulating|doing the rounds)",
        rf"\b(?:viral|circulating) hoax|^this {_QUITE}hoax\b|^(?:yet )?another (?:hoax|fake)(?:$| from)",
        rf"\b(?:rate[sd]?|found|ruled) (?:this|it)(?: {_THING})?(?: as)? {_QUITE}{_FALSE}",
        r"(?<!nobody has )(?<!no one has )\bdebunked (?:this|it)\b|^debunking this\b",
        rf"\b{_THIS} does ?n[o']?t (?:hold|stand|check) (?:up|out)",
        r"^report(?:ed|ing)(?: this| it)? (?:as|for) [md]isinfo",
        rf"^{_QUITE}(?:debunked|false) (?:by|here|again|(?:\w+ ){{1,2}}(?:ago|times))\b",
        rf"^(?:please |so )?(?:don'?t|do not) (?:fall for|be fooled by|share|spread|believe)"
        rf" (?:this(?: {_THING})?|it)$",
        rf"^(?:please |pls )?stop (?:sharing|spreading|posting) (?:this\b|{_FALSE}|{_NOT_NEWS})",
    )
)
# Said in a question too: "Why do people still share this hoax?"
_TAKEN_FOR_FALSE = re.compile(
    rf"\b(?:shar|spread|post|believ|debunk|fall)\w* (?:for )?this {_QUITE}(?:{_FALSE}|{_NOT_NEWS})\b"
)
_BARE_VERDICT = re.compile(
    rf"(?:(?:no|nope|warning|fyi|fact[ -]?checked) )?(?:{_QUITE}{_FALSE}|(?:{_DEGREE} ){{1,4}}{_NOT_NEWS})"
    rf"(?: {_THING}| info(?:rmation)?| alert| warning| from .*)?"
)
_CORRECTION = re.compile(
    r"^\W*(?:fact[ -]?check(?:ed)? ?[:|–—-]"
    r"|no, (?!they\b|you\b|(?:this|it)\b(?!.*\b(?:true|real|happen)))[^.!?,]{1,60}(?:n't|\bnot)\b)"
)
# What follows these is someone else's view, or a wish.
_NOT_ASSERTED = re.compile(
    r"\b(?:they|media|msm|press|cnn|liberals|libs|left|censors|facebook|elites?|sheep|anyone|everyone"
    r"|some|people|twitter|democrats|republicans|leftists|pharma|you)"
    r"(?:'ll|'re)? (?:\w+ ){0,3}?(?:call|sa[iy]|claim|label|t[eo]l|insist|th[io][nu]|want|pretend|rate)"
    r"|\b(?:if(?! you (?:see|saw|get|got)\b)|whether|unless|hope|hoping|wish|let (?:them|anyone|this|it)"
    r"|thought|(?<!i )told|so-called|so much for)\b"
    r"|(?:not|n't) (?:think|say|tell)"
)
_STANDS_BY_IT = re.compile(
    r"(?:\b(?:but|yet|well|turn(?:s|ed) out|you know|which means)\b,?|^|[.!?] ) ?(?:it|this)(?:'s| is| was) "
    r"(?:all |100% |\w+ly )?(?:true|real)\b(?! \w)"
    r"|\bthey(?: lied(?! about)|(?: were| are|'re) (?:wrong|lying))|\bthey (?:said|say|called it)[.!]"
    r"|\b(?:decide|judge) for yourself|\bof course they (?:do|did|would)|\bdon'?t believe them"
    r"|[.!] it (?:isn'?t|is not)[.!]|\bbut i believe|\bwant you to (?:see|know|read)"
)
_OTHER_TARGET = re.compile(
    r"\b(?:media|msm|cnn|they (?:\w+ )?(?:sa[iy]|call|cr[iy]|scream|shout|hid|don|won)\w*|truth(?! is))\b"
)
# Most posts have none of these, and are passed over quickly.
_WORTH_READING = re.compile(
    rf"\b{_any_of(_FALSE, _NOT_NEWS, 'no,|no truth|(?:no|zero) evidence|stop [sp]|fact.?check|wrong|does')}"
    r"|\b(?:true|real|accurate|happen\w*|debunking|(?:for|by|share|spread|believe) (?:this|it))\b"
)
_ADDRESS = re.compile(r"https?:\S+|(?:\b(?:rt|via) )?@[\w.@-]+")
_SCARE_QUOTES = re.compile(r"(?<!\w)[\"“'‘]\w+(?: \w+){0,2}[.!,]?[\"”'](?!\w)")
_SENTENCE = re.compile(r"([^.!?\n|]+)([.!?\s]*)")
_CLAUSE_BREAK = re.compile(r"[^\w\s'%-]| -+ ")


def _plain(text: str) -> str:
    return text[:_LONGEST].lower().replace("’", "'")


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))


def disputes(text: str, title: str = "") -> bool:
    """`title` is the linked story's headline: a post that repeats it says nothing of its own."""
    text = _plain(text)
    if not _WORTH_READING.search(text):
        return False
    text, headline = _SCARE_QUOTES.sub(" _ ", _ADDRESS.sub("|", text)), _words(_plain(title))
    if _STANDS_BY_IT.search(text):
        return False
    aimed_elsewhere = _OTHER_TARGET.search(text)
    for sentence, ending in _SENTENCE.findall(text):
        if len(sentence.split()) > 2 and _words(sentence) in headline:
            continue
        own = ",".join(_NOT_ASSERTED.split(part, maxsplit=1)[0] for part in sentence.split(" but "))
        if _CORRECTION.match(sentence) or _TAKEN_FOR_FALSE.search(own):
            return True
        for clause in () if "?" in ending else _CLAUSE_BREAK.split(own):
            clause = " ".join(clause.split())
            if _DISPUTE.search(clause) or (not aimed_elsewhere and _BARE_VERDICT.fullmatch(clause)):
                return True
    return False
