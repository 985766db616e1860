"""Which of a link's parameters pick the page, and which only say how it was shared.

Share buttons invent new parameters all the time, so where the path names a story they all go, unless one
plainly picks another. On any other path they all stay, unless one is known to be a share parameter:
dropping one that picks the page would put one story's label on another.
"""

import re
from urllib.parse import parse_qsl, unquote

from ml.inputs.urls.hosts import PLATFORMS, site_of_host


def _names(pattern: str) -> re.Pattern[str]:
    return re.compile("|".join(pattern.split()))


_SHARING = _names(r"""
    utm_.* at_(medium|campaign\w*|link\w*|ptr_name|format|bbc_team|custom\d*) ns_\w+ hsa_\w+ _+hs\w+
    wt[._](mc|nav|tsrc|zmc)\w* _x_tr_\w+ guc(counter|e_\w+) fb_(action_\w+|source|ref) __(cft|tn|xts)__.*
    _branch_\w+ sfnsn mibextid igsh xmt rdid ttclid srsltid gad_\w+ li_fat_id _bhlid ck_subscriber_id
    cmp cmpid intcmp ocid ncid icid mbid smid smtyp sr_share ito ftag taid srnd sref reflink xtor
    soc_(src|trk) tsrc \.tsrc yptr ref_(src|url) referringsource (s|sc|ex)_cid s_campaign share_?type
    shared?_?(id|source|from|via|token) unlocked_article_code pwapi_token __twitter_impression
    mtrref rref pgtype clicksource content(collection|placement) feed(type|name) ffid spref hootpostid
    triedredirect showwelcomeonshare leadsource echobox ref_ _ga _gl phpsessid jsessionid
    utm-.* intcid tblci dicbo oborigurl ob_click_id epik _kx s_kwcid ef_id (ir|rb_)clickid cjevent
    gaa_\w+ etcc_\w+ elq\w+ sfmc_\w+ hss_channel dm_i __s _sp _openstat spm wprov ved usg cvid rcm zarsrc
    (link|traffic|int)_source sara_ref ab_channel bbeml isfreemail giftcopy fb_comment_id replytocom
    wickedid cn-reloaded nocache embedded-checkout
    _?amp amp_(js_v|gsa|tf|ct) ampshare aoh usqp is_?amp noamp
    [a-z]+clid (click|msclk|igsh|partner|[gw]bra)id (mc|ga|gs|itm|mkt|ml|mtm|oly|pk|vero)_\w+
""")
# Sites use these both ways: "?ref=rss" is ignored, but not "?ref=1041".
_SHARING_UNLESS_AN_ID = _names(r"""
    ref referr?er referral source src via share shared si feature partner campaign medium trk
    from fr social platform emc recirc nb fs
""")
# On a bare path these may pick the page, as "?s=moon" does. Beside a short slug only an id would.
_SHARING_BESIDE_A_SLUG = _names(r"""
    s r _r m st sh fb hp hpt hpid mod nav module origin xid iid itid trackingid rss gift
    t te nl ei token accesstoken print cid eid uid session ga gl keyword
""")
_CONTENT_ID = _names(r"""
    id no p
    ((article|content|doc|document|entry|item|news|post|record|release|story|video)[_-]?)+(id|no|slug)?
""")
_MAY_SAY_AMP = frozenset(("output", "outputtype", "format", "view", "type", "mode", "service"))
_SUBSTACK_MAIL = ("publication_id", "post_id")  # also on a newsletter's own domain
_LAST_STEP = re.compile(r"[^/]*(?:/\d+)?$")  # with the story's number, if that follows it
_WORD_BREAK = re.compile(r"(?<=[^-_/])[-_]+(?=[^-_/])")
_DATED_OR_NUMBERED = re.compile(
    r"/(?:19|20)\d\d/\d\d?/(?:\d\d?/)?[^/]*(?:[-_][^/]*|\.html)$"
    r"|\d{6}[^/]*$|^/p/[^/.]+$|/articles/\w{10,}$"
)
# What X's and Blogger's own buttons add.
_BUTTON = re.compile(r"s=(?:0\d|19|2[01]|35|46|cl)|m=[01]")
_SCRIPT = re.compile(r"\.(?:php|aspx?|cfm|jsp|cgi|pl|dll|do)$")
_ID = re.compile(r"[a-z]{0,4}[-_/]?\d[\d_./-]*[a-z]?|(?=.*\d)[0-9a-f-]{6,}", re.IGNORECASE)
# Where these addresses have any other parameter, it says only who shared the post and how.
_PLATFORMS = {
    host: (re.compile(path), frozenset(kept.split()))
    for host, path, kept in (
        ("x.com", r"(?!/i/(?!status)|/intent/)", "q"),
        ("youtube.com", r"/watch$|/@|/c/|/channel/|/user/", "v"),
        ("instagram.com", "", "q"),
        ("threads.com", "", "q"),
        ("tiktok.com", "/@", ""),
        ("reddit.com", r"/(?:r|u|user|comments)/", "q"),
        ("linkedin.com", r"/(?:posts|pulse|feed/update)/", ""),
        ("bsky.app", "/profile/", ""),
        ("rumble.com", r"/v\w+-", ""),
        ("msn.com", r".*/(?:ar|vi|ss)-\w+$", ""),
        (
            "facebook.com",
            r".*/(?:posts|videos|photos|reel|share|permalink)/.|/(?:watch|photo|(?:story|permalink|photo)\.php)$",
            "v id fbid story_fbid comment_id reply_comment_id",
        ),
    )
}


def parameters_in(query: str) -> list[tuple[str, str]]:
    return parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True, errors="surrogateescape")


def page_parameters(host: str, path: str, query: str) -> list[tuple[str, str]]:
    """Those that may pick the page, in their order. `host` and `path` are as in the link's key."""
    pairs = parameters_in(query)
    if (platform := _PLATFORMS.get(host)) and platform[0].match(path):
        return [(name, value) for name, value in pairs if name in platform[1]]
    # On a platform a long name or number is an account's, and a parameter may pick one of its posts.
    path = "" if _SCRIPT.search(path) or site_of_host(host) in PLATFORMS else unquote(path)[-300:]
    return [(name, value) for name, value in pairs if _picks_the_page(name.lower(), value[:300], path)]


def _slug_words(path: str) -> int:
    last = _LAST_STEP.search(path)
    return len(_WORD_BREAK.findall(last[0] if last else "")) + 1


def _picks_the_page(name: str, value: str, path: str) -> bool:
    is_mail = name in _SUBSTACK_MAIL and path.startswith("/p/")
    if is_mail or _SHARING.fullmatch(name) or (name in _MAY_SAY_AMP and value.lower() == "amp"):
        return False
    if _CONTENT_ID.fullmatch(name[:40]):
        return True
    is_id = bool(_ID.fullmatch(value[:100])) and not _BUTTON.fullmatch(f"{name}={value}")
    is_ambiguous, words = _SHARING_UNLESS_AN_ID.fullmatch(name), _slug_words(path)
    is_usual = is_ambiguous or _SHARING_BESIDE_A_SLUG.fullmatch(name)
    # Three words may still be a script, as /view-news-item is, so there any id is taken at its word.
    if words > 3 or _DATED_OR_NUMBERED.search(path) or (words == 3 and not (is_id and name.endswith("id"))):
        return not is_usual and _names_another_story(value, words)
    if is_usual and words > 1 and not is_id:
        return False
    return not is_ambiguous or is_id or value.count("-") >= 2


def _names_another_story(value: str, path_words: int) -> bool:
    """It is a link, as at a redirect, or a longer slug than the path's own."""
    return "://" in value or sum(word.isalpha() for word in value.split("-")) > max(path_words, 3)
