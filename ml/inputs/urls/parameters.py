"""Which of a link's parameters pick the page, and which only say how it was shared.

Dropping one that picks the page would put one story's label on another, so a name that sites use both
ways goes only where the rest of the link shows that it is not needed.
"""

import re
from enum import Enum, auto
from functools import lru_cache
from urllib.parse import parse_qsl


class _Role(Enum):
    SHARING = auto()
    SHARING_UNLESS_AN_ID = auto()  # "?ref=rss", but not "?ref=1041"
    SHARING_BESIDE_A_STORY = auto()  # only where the path has already picked the story
    PAGE = auto()


def _names(pattern: str) -> re.Pattern[str]:
    return re.compile("|".join(pattern.split()))


# What publishers' and platforms' share buttons add, beyond the advertisers' names that courlan keeps.
_OWN_ROLES = {
    _Role.SHARING: _names(r"""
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
    """),
    _Role.SHARING_UNLESS_AN_ID: _names(r"""
        ref referr?er referral source src via share shared si feature partner campaign medium trk
        from fr social platform emc recirc nb fs
    """),
    _Role.SHARING_BESIDE_A_STORY: _names(r"""
        s r _r m st sh fb hp hpt hpid mod nav module origin xid iid itid trackingid rss gift
        t te nl ei token accesstoken print
    """),
}
_MAY_SAY_AMP = frozenset(("output", "outputtype", "format", "view", "type", "mode", "service"))
_SUBSTACK_MAIL = ("publication_id", "post_id")  # also on a newsletter's own domain
_VENDORS_OWN = re.compile(r"(?!ads?_)[a-z]+_|[a-z]{3,}id")  # a prefix such as "mtm_", or a click's id
_NAMES_A_STORY = re.compile(
    r"[^\W_](?:[-_][^\W_]+){3}[^/]*$|/(?:19|20)\d\d/\d\d?/[^/]*[^/\d]|\d{6}[^/]*$|^/p/[^/.]+$|/articles/\w{10,}$"
)
_MAY_NAME_A_STORY = re.compile(r"[^\W_]-[^\W_][^/]*$")  # but may be a script, as /view-item is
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


@lru_cache(maxsize=4096)
def _role(name: str) -> _Role:
    if role := next((role for role, names in _OWN_ROLES.items() if names.fullmatch(name)), None):
        return role
    from courlan.clean import TRACKERS_RE  # slow to import, and most links never need it

    # The library's list is made for crawlers: it takes "gallery" for "ga", and drops ids such as "cid".
    found = TRACKERS_RE.search(name)
    if not found or (not found[0].endswith("_") and name[found.end() :][:1].isalpha()):
        return _Role.PAGE
    is_vendors = found.start() == 0 and _VENDORS_OWN.fullmatch(found[0])
    return _Role.SHARING if is_vendors else _Role.SHARING_BESIDE_A_STORY


def parameters_in(query: str) -> list[tuple[str, str]]:
    return parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True, errors="surrogateescape")


def page_parameters(host: str, path: str, query: str) -> list[tuple[str, str]]:
    """Those that may pick the page, in their order. `host` and `path` are as in the link's key."""
    pairs = parameters_in(query)
    if (platform := _PLATFORMS.get(host)) and platform[0].match(path):
        return [(name, value) for name, value in pairs if name in platform[1]]
    return [(name, value) for name, value in pairs if _picks_the_page(name.lower(), value, path)]


def _picks_the_page(name: str, value: str, path: str) -> bool:
    role = _role(name)
    if role is _Role.SHARING or (name in _MAY_SAY_AMP and value.lower() == "amp"):
        return False
    if role is _Role.PAGE:
        return not (name in _SUBSTACK_MAIL and path.startswith("/p/"))
    is_id = bool(_ID.fullmatch(value[:100])) and not _BUTTON.fullmatch(f"{name}={value}")
    named = _NAMES_A_STORY.search(path[-300:]) or (not is_id and _MAY_NAME_A_STORY.search(path[-300:]))
    if named and not _SCRIPT.search(path):
        return False
    return role is _Role.SHARING_BESIDE_A_STORY or is_id or value.count("-") >= 2
