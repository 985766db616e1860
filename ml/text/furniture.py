"""What a page puts around an article: notices, pleas, labels, and readers' comments below."""

import re

LONGEST_HEADING = 120
_LONGEST_FURNITURE = 320
# A count of comments often stands above the story too, so a long text is never cut after a few words.
_SHORTEST_STORY_WORDS, _SHORTEST_BRIEF_WORDS, _LONGEST_BRIEF_CHARS = 60, 25, 1_200

# Searched in lower-case text that starts with a space; the fixed first character keeps the search fast.
_PHRASE = re.compile(
    r" \(?(?:uses? (?:of )?cookies|accept cookies|reject cookies|manage cookies|essential cookies|all cookies"
    r"|©|cookie (?:polic|setting|notice|pref)|privacy (?:policy|notice|settings)|terms of (?:use|service)"
    r"|all rights reserved|by (?:clicking|entering your|continuing to (?:use|browse))|click(?:ing)? here"
    r"|tap here|sign up (?:for (?:our|the)|here|now)|subscribe (?:to|now|here|today|for)|unsubscribe"
    r"|our (?:\w+ ){0,2}(?:newsletter|patreon|telegram|sponsors|advertisers|fundraiser|comment(?:s|ing) pol)"
    r"|this newsletter|follow (?:us|him|her|me|bbc|@\w+) (?:\w+ ){0,2}(?:on|at) |like (?:this story|us on)"
    r"|share (?:it with|save|on |this(?!.{60}))|image (?:copyright|caption|source|via|credit)|getty images"
    r"|media (?:caption|playback)|ap photo|file photo|photo(?: credit|graph)?:|featured image"
    r"|read (?:more|also|next|later)|continue(?: reading|[ds]? below)|contributed (?:to this|reporting)"
    r"|reporting by|editing by|add your (?:two cents|name)|readers think|views expressed|opinions expressed"
    r"|originally (?:published|appeared)|enable javascript|opt.out at any|affiliate (?:link|commission)"
    r"|your (?:browser|inbox|feedback|friends would|donation|ad.?block|(?:financial |generous )?support\b)"
    r"|please (?:\w+ ){0,2}(?:donat|support|subscrib|contribut|share|help us|chip in|disable)"
    r"|donate (?:now|here|today|via|to us|to (?:keep|help) us)|consider (?:\w+ ){0,3}(?:donat|subscrib)"
    r"|support (?:our (?:work|journalism|site|mission|reporting)|independent (?:media|journalism|news)"
    r"|us (?:on|by|with))|become a (?:patron|subscriber|supporter|member today)|on patreon"
    r"|reader.(?:supported|funded)|readers like you|if you (?:enjoy|like|value|appreciate)d? (?:our|this))"
)
_LABEL = re.compile(
    r"(?:written |authored |posted )?by [\w.-]+(?: [\w.-]+){1,8}(?<![.!?:])$"
    r"|(?:advertisement|related(?: \w+)?|sources?|watch|also read|see also|copyright|trending|tags?|tagged"
    r"|topics|categories|keywords|filed under|posted in|donate)(?: ?:|$| \d)|#\w+ #"
)
# Headings after which the story does not go on. These and the next are matched in lower case.
ENDING = re.compile(
    r"""\W*(?:(?:[\d,.]+k?|no|one|all|top|latest|recent|your|user|reader(?:s|'s|s')?|view|show)\s)*
    (?:comments?|responses|replies|reactions|discussion|conversation)(?:\W*\d*\W*|\s(?:on|to)\s["“‘].*)
    |\d+\s(?:comments?|responses?|repl(?:y|ies))\b.{0,30}|comments\s(?:(?:letters\s)?from\s(?:our\s)?readers|section|on\sthis\s\w+)\W*
    |(?:tell\sus|let\sus\sknow)\swhat\syou\sthink\W*|what\sdo\syou\sthink\W*|share\syour\s(?:thoughts|views?)\W*
    |\W*(?:\d+|one)\s(?:thoughts?|comments?|responses?|repl(?:y|ies))\s(?:on|to)\b.*
    |(?:leave|add|post|write)\s(?:a|your)\s(?:reply|comment|response).{0,20}
    |join\sthe\s(?:conversation|discussion|debate)\W*\d*\W*|have\syour\ssay\W*|your\s(?:views|say|thoughts)\W*
    |what\s(?:our\s|other\s)?(?:readers|people|others|you)\s(?:are\s|'re\s)?(?:say|saying|think|said)\W*
    |(?:from\s(?:our\s)?readers|readers?'?s?'?\s(?:views|letters|react|respond|write|say|feedback))\W*
    |(?:up|read)\snext\W*|next\s(?:up|story|article|post)\W*""",
    re.VERBOSE,
)
# Headings of boxes that may stand in the middle of a story.
INTERRUPTION = re.compile(
    r"""\W*(?:related(?:\s\w+)?|(?:read|see)\s(?:more|also)|also\s(?:read|see|on\s.*)|recommended(?:\s\w+){0,2}
    |more\s(?:from|on|in|like)\s.{1,40}|more\s(?:stories|news|articles|posts)|(?:keep|continue)\sreading
    |you\s(?:may|might|will)\s(?:also\s)?(?:like|enjoy|be\sinterested).{0,20}|in\sother\snews|don't\smiss
    |(?:most\s(?:read|popular|viewed)|trending|popular|latest|recent|other|top|similar)
    (?:\s(?:now|stories|news|posts|articles))?|from\s(?:around\s)?the\sweb|(?:sponsored|promoted)(?:\s\w+)?
    |about\sthe\sauthors?|share\sthis(?:\s\w+)?|like\sthis|advertisement|table\sof\scontents)\W*""",
    re.VERBOSE,
)
_SHORT_LINE = re.compile(rf"\n(.{{1,{LONGEST_HEADING}}})(?=\n)")
_SUPPORT = frozenset(
    {
        "donate",
        "donation",
        "donations",
        "donating",
        "patreon",
        "paypal",
        "subscribe",
        "subscription",
        "newsletter",
    }
)
_SITE_AND_READER = frozenset({"we", "us", "our", "you", "your", "please"})


def is_furniture(plain: str) -> bool:
    """`plain` is one normalised sentence in lower case."""
    return len(plain) <= _LONGEST_FURNITURE and bool(_PHRASE.search(" " + plain) or _LABEL.match(plain))


def is_plea(tokens: list[str]) -> bool:
    """Whether the sentence may be the site asking its reader for something."""
    return not _SUPPORT.isdisjoint(tokens) and not _SITE_AND_READER.isdisjoint(tokens)


def without_comments(text: str) -> str:
    """The text down to a heading such as "12 comments" or "Up next"."""
    is_brief = len(text) <= _LONGEST_BRIEF_CHARS
    story = text.split(maxsplit=_SHORTEST_BRIEF_WORDS if is_brief else _SHORTEST_STORY_WORDS)
    start = len(text) - len(story[-1]) if story else 0
    for line in _SHORT_LINE.finditer(text, start):
        if ENDING.fullmatch(line[1].strip().lower().replace("’", "'")):
            return text[: line.start()]
    return text
