"""Notices that stand in an article's place: walls, requests for consent and error pages."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ml.inputs.plain_words import FUNCTION_WORDS, plain_words, word_set
from ml.inputs.sentences import split_sentences
from ml.schema.reasons import BOT_WALL, CONSENT, ERROR_PAGE, MIN_WORDS, NEEDS_BROWSER, PAYWALL, Reason

LONGEST_TEASER = 150  # words that a paywall shows for free


class _Notice(NamedTuple):
    reason: Reason
    cues: frozenset[str]  # the phrases are searched only when one of these words is there
    phrases: re.Pattern[str]


def _notice(reason: Reason, cues: str, phrases: str) -> _Notice:
    return _Notice(reason, word_set(cues), re.compile(r"\b(?:" + re.sub(r"\n\s*", "", phrases) + ")"))


# A notice speaks to its reader. News about cookies or paywalls does not, so it stays readable.
_NOTICES = (
    _notice(
        BOT_WALL,
        "robot bot bots human captcha browser unusual denied blocked cloudflare permission security",
        r"""you(?: a|')re (?:not )?(?:a )?(?:ro)?bot\b|are you (?:a )?(?:robot|human)
        |you(?: a|')re (?:a )?human\b|you were a bot
        |(?:complete|solve|completing) (?:the|this|a) (?:captcha|security check|action below)
        |checking (?:if the site connection|your browser)|unusual traffic from your
        |unusual activity from your computer
        |security of your connection|access (?:to this page has been |is )?denied|you have been blocked
        |why have i been blocked|ray id\b|security (?:service|solution) to protect|by cloudflare
        |triggered the security|you don't have permission to access|enter the characters you see
        |your browser (?:supports|is accepting)|you were blocked|trigger this block
        |press (?:&|and) hold""",
    ),
    _notice(
        PAYWALL,
        "subscribe subscriber subscribers subscription sign log login register account members unlock free",
        # Only wording about reading counts: a scam, too, says "sign up to unlock" or "log in to continue".
        r"""(?:subscribe|(?:sign|log) ?(?:in|up)|register|subscription|free account|become a member)
        [^.]{0,40} to\s(?:(?:continue|keep) reading|read (?:the rest|on\b)
        |(?:read|unlock|view|access) (?:\w+ ){1,3}(?:articles?|story|stories|post|journalism)\b)
        |subscribe (?:now |today )?to (?:continue|unlock)(?:[.!]|$|\n)
        |to (?:continue|keep) reading[^.]{0,50}(?:subscri|(?:sign|log) ?(?:in|up)|register|account)
        |to read (?:this|the (?:full|rest))[^.]{0,50}(?:subscri|(?:sign|log) ?(?:in|up)|register)
        |continue reading[^.]{0,40}subscription
        |already (?:an? (?:paid )?subscriber|subscribed)\?
        |this (?:article|story|content|post) is [^.]{0,40}(?:subscribers|members)
        |subscribers?[- ]only (?:art|con|sto)
        |you(?: have|'ve) (?:reached|read|used) [^.]{0,40}(?:articles?|story|stories)\b""",
    ),
    _notice(
        CONSENT,
        "cookies cookie consent privacy",
        r"""(?:we|our partners|this (?:web)?site)\b[^.]{0,40} uses? cookies|use of cookies
        |cookies and (?:data|simil)|(?:accept|reject|allow) (?:all\b|cookies)
        |(?:cookie|our privacy) policy|(?:cookie|privacy) (?:settings|preferences|choices|dashboard)
        |we (?:value|care about|respect) your privacy|(?:withdraw|with|change) your consent
        |these cookies|(?:store|access) (?:and/or access )?information on (?:a|your) device
        |personali[sz]ed (?:ads|advert|content)|by continuing to (?:use|browse)
        |we and our (?:\d+ )?partners|before you continue to""",
    ),
    _notice(
        NEEDS_BROWSER,
        "javascript js browser blocker",
        r"""(?:enable|turn on|requires?) (?:javascript|js\b)
        |javascript (?:is|must be) (?:disabled|required|not|enabled)
        |(?:older|outdated|unsupported|supported) browser
        |your browser is (?:out of date|no longer|not supported)|(?:update|upgrade) your browser
        |disable (?:your|any) ad ?blocker""",
    ),
    _notice(
        ERROR_PAGE,
        "page domain 404 hosting suspended unavailable available reserved responsibility lorem",
        r"""page (?:you(?: a|'| we)re looking for|you requested|not found
        |(?:can ?not|can't|could not) be found)
        |(?:can't|cannot|couldn't|could not) find (?:the|that|this) page
        |page (?:does not|doesn't|no longer) exist|error 404|404 (?:error|not found)
        |this domain [^.]{0,30}(?:for sale|suspended|expired|parked)|buy this domain
        |the domain owner
        |(?:site|service|page|content|video|\.com) is (?:currently |temporarily )?
        (?:unavailable|no longer available|not available in your)
        |we(?: a|')re working to (?:resolve|fix)|all rights reserved
        |takes no responsibility for the content|lorem ipsum|contact your hosting""",
    ),
)
# Each browser, server and consent tool words its notice differently, but all draw on few words.
_VOCABULARIES = {
    ERROR_PAGE: word_set(
        """page webpage site website web server host hosting domain address url dns ip http https ssl www com
        org net err error code connection connect connected connecting network internet offline online wi fi
        wifi router modem cable proxy firewall gateway cache cookie certificate secure security private
        browser chrome firefox safari edge explorer window cloudflare cloudfront nginx apache database
        computer device tab memory software setting configuration misconfiguration misconfigured diagnostic
        diagnose administrator admin owner visitor webmaster contact request requested response respond
        responding reach reached load loaded loading reload refresh display displayed displaying shown open
        find finding found resolve resolved resolvable retrieve retrieved establish established establishing
        verify verified valid invalid redirect redirected redirecting refused reset closed closing interrupted
        timed timeout failed unable cannot unavailable available temporarily temporary currently maintenance
        down busy blocked access permission permitted forbidden denied try trying again later check checking
        reconnecting running typo typing spelling correct entered please sorry oops hmm hmmm problem trouble
        wrong occurred encountered internal information detail learn back safety attacker attack deceptive
        dangerous steal trick installing revealing password impersonating warning log visit visiting
        inconvenience patience shortly moved exist deleted content location search link home unexpectedly
        detected complete disabling refusing legal reason attempting grant issue time"""
    ),
    CONSENT: word_set(
        """cookie consent privacy policy partner vendor third party tracking tracker technology identifier
        device browser browsing data personal information process processing store storage access collect
        use purpose legitimate interest object withdraw accept agree reject decline allow manage change
        choice preference setting option click clicking selecting button link page site website ad advert
        advertising content personalised personalized personalise personalize relevant measure measurement
        audience analytics analyse analyze traffic experience improve service geolocation precise ip address
        necessary essential functional performance similar insight time reading continue"""
    ),
}
_FAILS = r"(?:not|t|cannot|unable|failed|blocked|unavailable|trouble|wrong|maintenance|timed out|reset|down)"
_FAILING = r"(?:(?:web)?(?:page|site)|server|connection|url|request|content|internet)"
# Scams and chain letters draw on the same words, but do not say that something failed, or who uses cookies.
_MESSAGES = {
    ERROR_PAGE: re.compile(
        rf"\b{_FAILING} (?:\S+ ){{0,8}}{_FAILS}\b|\b{_FAILS} (?:\S+ ){{1,3}}{_FAILING}\b"
        r"|\b(?:error|attackers|gateway|potential security)\b|\b(?:err|dns|error)_|_error"
    ),
    CONSENT: re.compile(r"\b(?:we|our|us) (?:\S+ ){0,12}(?:cookies|partners|vendors|tracking)\b"),
}
_STOP_WORDS = FUNCTION_WORDS | word_set(
    "a an in is on as was were s t re ve do does don doesn isn didn may might us no any all so here something"
)
_REPORTING = word_set("said says told according announced")
_ADVISING = word_set("you your please try check error t sorry")  # "t" is the end of "can't"
_NOTICE_SHARE = 0.38  # of a notice's content words; news about browsers or privacy has under 0.3
_FEWEST_NOTICE_WORDS = 6
# On a page with hardly any text, any call to sign in explains why.
_SIGN_IN = _notice(
    PAYWALL,
    "subscribe sign log login register member",
    r"""(?:subscribe|(?:sign|log) ?(?:in|up)|register)[^.]{0,40}
    \sto (?:continue|unlock|(?:read|view|access) this)
    |already a member\?""",
)


def as_notice(text: str, words: list[str]) -> Reason | None:
    """The kind of notice that a short text is, if it is one."""
    return _notice_in(text, words) or _notice_by_vocabulary(words)


def notices_in(text: str) -> list[Reason]:
    """The reason for each kind of notice that shows anywhere in a text, the most specific first."""
    found = _matching(
        text.lower().replace("’", "'"), plain_words(text), (_NOTICES[0], _SIGN_IN, *_NOTICES[1:])
    )
    return [notice.reason for notice in found]


def _matching(lowered: str, words: list[str], notices: Sequence[_Notice] = _NOTICES) -> list[_Notice]:
    present = set(words)
    return [n for n in notices if not n.cues.isdisjoint(present) and n.phrases.search(lowered)]


def _notice_in(text: str, words: list[str]) -> Reason | None:
    """The notice that stands in the article's place, where little else is left beside it."""
    lowered = text.lower().replace("’", "'")
    found = _matching(lowered, words)
    if not found:
        return None
    covered = dict.fromkeys(found, 0)
    rest = 0
    for sentence in map(str.lower, split_sentences(text.replace("’", "'"))):
        if notice := next((n for n in found if n.phrases.search(sentence)), None):
            covered[notice] += len(sentence.split())
        else:
            rest += len(sentence.split())
    if rest < LONGEST_TEASER and any(notice.reason == PAYWALL for notice in found):
        return PAYWALL
    if rest < MIN_WORDS or rest < 1.5 * sum(covered.values()):
        return max(found, key=lambda notice: (notice.reason == BOT_WALL, covered[notice])).reason
    return None


def _notice_by_vocabulary(words: list[str]) -> Reason | None:
    if _ADVISING.isdisjoint(words) or not _REPORTING.isdisjoint(words):
        return None
    content = [word for word in words if word not in _STOP_WORDS and word.isalpha()]
    for reason, vocabulary in _VOCABULARIES.items():
        found = [word for word in content if word in vocabulary or word.removesuffix("s") in vocabulary]
        is_dense = len(set(found)) >= _FEWEST_NOTICE_WORDS and len(found) >= _NOTICE_SHARE * len(content)
        if is_dense and _MESSAGES[reason].search(" ".join(words)):
            return reason
    return None
