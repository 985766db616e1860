"""What a page puts around an article: notices, pleas, labels, and readers' comments below."""

import re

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
_COMMENTS_HEADING = re.compile(
    r"\n[^\w\n]{0,9}(?:(?:[\d,.]{1,7}k? )?(?:(?:top|all|latest|recent|best|user|readers?['’]?s?|show|view) )?"
    r"comments(?: section| from readers)?|\d{1,5} (?:comment|repl(?:y|ies)|responses?|thoughts?)"
    r"(?: (?:on|to) [\"“].{1,200})?|(?:leave|add|post) a (?:comment|reply)"
    r"|join the (?:discussion|conversation)|what (?:our )?readers (?:are saying|say)"
    r"|replies|have your say)[^a-z\n]{0,16}(?=\n)",
    re.IGNORECASE,
)
# Who wrote a comment and when, or the buttons under it.
_COMMENT_MARK = re.compile(
    r"\n(?:[^\n.]{0,40}\b\d\d? ?(?:[mhd]|(?:min|minute|hour|day|week)s?) ago\W{0,3}(?:\n|:)"
    r"|[^\n.]{2,30} says:\s+\w+ \d+, \d{4}|@?[a-z]{2,20}(?:_\w{1,20}|\d{2,4}): "
    r"|(?:like\W{1,4})?reply(?:\W{1,4}(?:share|report|like|\d+)){0,4}\s?\n)",
    re.IGNORECASE,
)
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
    """The text down to a heading such as "12 comments", or to the first of several readers' names."""
    is_brief = len(text) <= _LONGEST_BRIEF_CHARS
    story = text.split(maxsplit=_SHORTEST_BRIEF_WORDS if is_brief else _SHORTEST_STORY_WORDS)
    start = len(text) - len(story[-1]) if story else 0
    if heading := _COMMENTS_HEADING.search(text, start):
        text = text[: heading.start()]
    marks = [mark.start() for mark in _COMMENT_MARK.finditer(text, start)]
    return text[: marks[0]] if len(marks) > 1 else text
