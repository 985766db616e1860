"""Which elements of a page are not its story, going by their tags, roles and class names."""

import re
from enum import Enum
from functools import lru_cache

from ml.text.furniture import ENDING
from server.reading.tree import Element


class Role(Enum):
    NEVER = "never the story"
    ASIDE = "not the story, unless the page has it nowhere else"


NOT_TEXT = frozenset(
    """title script style svg iframe select textarea canvas template noscript noembed object video audio
    math datalist""".split()  # noqa: SIM905
)
_TAGS = dict.fromkeys(("nav", "footer", "button", "label", "menu", "figcaption", "dialog"), Role.NEVER)
_TAGS |= dict.fromkeys(("aside", "form"), Role.ASIDE)
_LANDMARKS = dict.fromkeys(("navigation", "contentinfo", "dialog", "alertdialog", "comment"), Role.NEVER)
_LANDMARKS |= dict.fromkeys(("complementary", "banner", "search"), Role.ASIDE)

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_+")
# Classes that say what a story has or is filed under, not what the element is.
_DESCRIBING = re.compile(
    r"^(?:tag|category|format|topic)-|^author-\w+-|^section-comment\b|[:\[]"
    r"|(?:^|-)(?:has|with|without|no|allow|enable|show)-|.-(?:enabled|disabled|closed|allowed)$"
)
_NEVER = re.compile(
    r"""\b(?:[a-z]{0,8}comment(?!a[rt])[a-z]*|cmts?|respond|repl(?:y|ies)|talkbacks?|guestbook
    |disqus|dsq|wpdiscuz|livefyre|coral|spotim|openweb|viafoura|vuukle|isso
    |(?:user|reader)s?-(?:posts?|views|responses|reactions|feedback|letters)
    |cookies?-?(?:banner|notice|bar|consent|law|policy|wall|popup|modal|message|settings)|consent|gdpr
    |onetrust|cookiebot|didomi|usercentrics|qc-cmp2?|sp-message|privacy-(?:banner|notice|wall|manager)
    |taboola|outbrain|revcontent|mgid|(?:next|prev|previous)-(?:story|article|post|up)|(?:up|read)-next)\b""",
    re.VERBOSE,
)
_ASIDE = re.compile(
    r"""\b(?:sidebar|side-bar|rail|related|relatedposts|recommended|recommendations?|recirc\w*|trending|popular
    |most-read|more-stories|read-more|also-read|teaser|promo|sponsored|advert\w*|ads?|newsletter|subscribe
    |subscription|signup|sign-up|donate|donation|share|sharing|sharedaddy|social|breadcrumbs?|nav|navbar
    |navigation|menu|footer|pagination|toc|table-of-contents|tags|byline|author|bio|meta|caption|credits?
    |modal|popup|overlay|cta|disclaimer|disclosure|copyright|discussion|conversation|responses|reactions
    |ugc|cmp(?!-)|feedback|forum|thread|infinite-scroll-item)\b""",
    re.VERBOSE,
)
_QUOTED_POST = re.compile(r"embed|tweet")
_STORY_BODY = re.compile(r"(?:^|\s)(?:article|story|entry)[-_]*(?:body|content|text)(?:\s|$)")
_NAMING_ATTRIBUTES = ("id", "data-testid", "data-component", "data-module")


def role_of(element: Element) -> Role | None:
    if role := _TAGS.get(element.tag):
        return role
    if "-" in element.tag and _role_by_name(element.tag) is Role.NEVER:  # as in <comment-list>
        return Role.NEVER
    if element.tag == "details" and "open" not in element.attributes:
        return Role.ASIDE
    if not (attributes := element.attributes):
        return None
    if "role" in attributes and (role := _LANDMARKS.get(attributes["role"])):
        return role
    if attributes.get("itemprop") == "comment" or attributes.get("itemtype", "").endswith("Comment"):
        return Role.NEVER
    if "aria-label" in attributes and ENDING.fullmatch(attributes["aria-label"][:100].lower()):
        return Role.NEVER
    role = _role_by_names(attributes.get("class", "")[:500])
    if role is not Role.NEVER and element.tag[0] != "h":  # a heading's id is made of its words
        for name in _NAMING_ATTRIBUTES:
            if name in attributes:
                role = _role_by_name(attributes[name][:100]) or role
    return role or (Role.ASIDE if attributes.get("aria-hidden") == "true" else None)


@lru_cache(maxsize=4096)
def _role_by_names(names: str) -> Role | None:
    roles = set(map(_role_by_name, names.split()))
    if Role.NEVER in roles:  # an opinion column's body may be classed "comment"
        return None if _STORY_BODY.search(names) else Role.NEVER
    return Role.ASIDE if Role.ASIDE in roles and not _QUOTED_POST.search(names) else None


@lru_cache(maxsize=16_384)
def _role_by_name(name: str) -> Role | None:
    name = _WORD_BREAK.sub("-", name).lower()
    role = Role.NEVER if _NEVER.search(name) else Role.ASIDE if _ASIDE.search(name) else None
    return None if role and _DESCRIBING.search(name) else role
