"""Links that carry another link: redirects, mail scanners, caches and archives.

Each rule names its service's hosts in full. On any other host the same pattern is just a page, which
must not get the rating or the label of the story that it names.
"""

import re
from base64 import urlsafe_b64decode
from collections.abc import Callable
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import parse_qsl, unquote

from ml.inputs.urls.addresses import Address, read_address

MAX_LAYERS = 10

Opener = Callable[[Address], str | None]  # the link inside, if there is one

_WEB = re.compile(r"https?://", re.IGNORECASE)
_LOOSE_SCHEME = re.compile(r"^(https?):/+", re.IGNORECASE)
_ENCODED_SCHEME = re.compile(r"https?%3a", re.IGNORECASE)
_BASE64_DIGITS = f"{ascii_uppercase}{ascii_lowercase}{digits}-_"


def _value(address: Address, names: str) -> str | None:
    return next((value for name, value in parse_qsl(address.query) if name in names.split()), None)


def _in_query(path: str, names: str) -> Opener:
    """The link is a parameter. Where two name different links, there is no telling which is followed."""
    pattern, wanted = re.compile(path), names.split()

    def opened(address: Address) -> str | None:
        if not pattern.fullmatch(address.path.rstrip("/")):
            return None
        values = (_decoded(value) for name, value in parse_qsl(address.query) if name in wanted)
        links = {value for value in values if _WEB.match(value)}
        return links.pop() if len(links) == 1 else None

    return opened


def _in_path(before: str, link: str = ".+") -> Opener:
    """The link follows a prefix, with or without its scheme."""
    pattern = re.compile(f"{before}({link})")

    def opened(address: Address) -> str | None:
        found = pattern.match(_after_host(address))
        return found and _LOOSE_SCHEME.sub(r"\1://", _decoded(found[1]))

    return opened


def _after_host(address: Address) -> str:
    query, fragment = address.query, address.fragment
    return f"{address.path}{query and '?'}{query}{fragment and '#'}{fragment}"


def _decoded(link: str) -> str:
    return unquote(link) if _ENCODED_SCHEME.match(link) else link


def _from_base64(text: str) -> bytes:
    return urlsafe_b64decode(text + "===")


def _amp_cache(address: Address) -> str | None:
    """An "s" before the host stands for https."""
    found = re.fullmatch(r"/(?:amp|[cv]|wp)/(s/)?(.+)", _after_host(address))
    if not found:
        return None
    # Google escapes the story's own query, and may add one of its own.
    path, has_query, query = re.sub("%3f", "%3F", found[2]).partition("%3F")
    is_escaped = has_query and "?" not in path
    link = f"{path}?{unquote(query.partition('?')[0])}" if is_escaped else found[2]
    return f"http{'s' if found[1] else ''}://{link}"


def _google_news(address: Address) -> str | None:
    """Older ids are a protocol buffer that holds the link. Newer ones are known only to Google."""
    found = re.fullmatch(r"(?:/__i/rss/rd|/rss|/atom)?/(?:articles|read)/([\w-]+)=*/?", unquote(address.path))
    field = found and re.match(
        rb'\x08."([\x80-\xff]?)([\x00-\x7f])(http.+)', _from_base64(found[1]), re.DOTALL
    )
    if not field:
        return None
    length = field[2][0] << 7 | field[1][0] & 0x7F if field[1] else field[2][0]
    return field[3][:length].decode() if length <= len(field[3]) else None


def _google_cache(address: Address) -> str | None:
    found = re.match(r"cache:(?:[\w-]{12}:)?(\S+)", _value(address, "q") or "")
    return found and found[1]


def _google_translation(address: Address) -> str:
    host = re.sub("--?", lambda dash: "-" if dash[0] == "--" else ".", address.host.partition(".")[0])
    return f"https://{host}{_after_host(address)}"


def _bing_result(address: Address) -> str | None:
    link = _value(address, "u") or ""
    return _from_base64(link[2:]).decode() if address.path == "/ck/a" and link.startswith("a1") else None


def _sophos(address: Address) -> str:
    return _from_base64(_value(address, "u") or "").decode()


def _disqus(address: Address) -> str:
    """A signature follows the link, after a colon."""
    return (_value(address, "url") or "").rpartition(":")[0]


def _proofpoint(address: Address) -> str | None:
    if address.path == "/v2/url":
        return unquote((_value(address, "u") or "").replace("-", "%").replace("_", "/"))
    found = re.match(r"/v3/__(.+?)__;([\w-]*)!", _after_host(address))
    if not found:
        return None
    # Characters were moved to the end. "*" stands for one of them, and "**A" for a run of two bytes.
    moved = bytearray(_from_base64(found[2]))

    def restored(mark: re.Match[str]) -> str:
        size = _BASE64_DIGITS.index(mark[1]) + 2 if mark[1] else 1
        run = moved[:size].decode()
        del moved[:size]
        return run

    return _LOOSE_SCHEME.sub(r"\1://", re.sub(r"\*(?:\*([\w-]))?", restored, found[1]))


def _substack_app(address: Address) -> str | None:
    found = re.fullmatch(r"/pub/([\w-]+)(/p/.+)", _after_host(address))
    return found and f"https://{found[1]}.substack.com{found[2]}"


_GOOGLE = r"google\.(?:com|(?:com?\.)?[a-z]{2})"
_FORWARDERS: tuple[tuple[str, Opener], ...] = (
    (
        rf"(?:(?:news|news\.url|maps|images|mail|cse|encrypted)\.)?{_GOOGLE}",
        _in_query("(?:/news)?/url", "q url"),
    ),
    (rf"{_GOOGLE}|bing\.com|(?:[\w-]+\.)?(?:cdn\.ampproject\.org|bing-amp\.com)", _amp_cache),
    (rf"news\.{_GOOGLE}", _google_news),
    (rf"consent\.{_GOOGLE}", _in_query("/ml?", "continue")),
    (rf"translate\.{_GOOGLE}", _in_query("/translate|/website", "u")),
    (r"[\w-]+\.translate\.goog", _google_translation),
    (r"webcache\.googleusercontent\.com", _google_cache),
    (r"googleweblight\.com", _in_query("|/i", "u lite_url")),
    (r"googleadservices\.com", _in_query("/pagead/aclk", "adurl")),
    (r"bing\.com", _bing_result),
    (r"bing\.com", _in_query(r"/news/apiclick\.aspx", "url")),
    (r"duckduckgo\.com", _in_query("/l", "uddg")),
    (r"r\.search\.yahoo\.com", _in_path("/.*?/RU=", "[^/]+")),
    # Social networks
    (r"(?:(?:l|lm|m)\.)?(?:facebook|messenger|workplace)\.com", _in_query(r"/l\.php|/flx/warn", "u")),
    (r"(?:m\.)?facebook\.com", _in_query(r"/sharer(?:/sharer)?(?:\.php)?", "u")),
    (r"lm?\.(?:instagram\.com|threads\.(?:com|net)|wl\.co)", _in_query("|/l", "u")),
    (r"(?:m\.)?youtube\.com", _in_query("/redirect", "q")),
    (r"go\.bsky\.app", _in_query("/redirect", "u")),
    (r"linkedin\.com", _in_query("/redir/redirect|/safety/go", "url")),
    (r"out\.reddit\.com", _in_query(".*", "url")),
    (r"(?:(?:m|away)\.)?vk\.(?:com|ru)", _in_query(r"/away(?:\.php)?", "to")),
    (r"t\.umblr\.com", _in_query("/redirect", "z")),
    (r"href\.li|anonym\.to", _in_path(r"/?\?")),
    (r"t\.me", _in_query("/iv|/share/url", "url")),
    (r"tiktok\.com", _in_query("/link(?:/v2)?", "target")),
    (r"(?:twitter|x)\.com", _in_query("/safety/unsafe_link_warning", "unsafe_link")),
    (r"(?:twitter|x)\.com", _in_query("/intent/(?:tweet|post)|/share", "url")),
    (r"pinterest\.com", _in_query("/offsite", "url")),
    (r"ok\.ru", _in_query("/dk", "st.link")),
    (r"disq\.us", _disqus),
    (r"(?:exit|gate)\.sc", _in_query("", "url")),
    (r"redirect\.viglink\.com", _in_query("", "u")),
    (r"slack-redir\.net", _in_query("/link", "url")),
    (r"steamcommunity\.com", _in_query("/linkfilter", "u url")),
    (r"medium\.com", _in_query("/r", "url")),
    (r"(?:getpocket|flipboard)\.com", _in_query("/redirect", "url")),
    (r"open\.substack\.com", _substack_app),
    (r"go\.(?:skimresources|redirectingat)\.com", _in_query("", "url")),
    # Mail scanners and newsletters
    (r"(?:[\w-]+\.)?safelinks\.protection\.(?:outlook\.com|office365\.us)", _in_query(".*", "url")),
    (r"statics\.teams\.cdn\.office\.net", _in_query("/evergreen-assets/safelinks/.*", "url")),
    (r"urldefense\.(?:com|us|proofpoint\.com)", _proofpoint),
    (r"urldefense\.proofpoint\.com", _in_query("/v1/url", "u")),
    (r"linkprotect\.cudasvc\.com", _in_query("/url", "a")),
    (r"secure-web\.cisco\.com", _in_path("/[^/]+/")),
    (r"protect\.checkpoint\.com", _in_path(r"/v2/(?:r\d+/)?___", r".+(?=___\.)")),
    (r"protect2?\.fireeye\.com", _in_query("(?:/v1)?/url", "u")),
    (r"[\w-]+\.protection\.sophos\.com", _sophos),
    (r"clicktime\.symantec\.com", _in_query(".*", "u")),
    (r"[\w.-]+\.trendmicro\.com", _in_query("/wis/clicktime/v1/query", "url")),
    (r"[\w.-]+\.awstrack\.me", _in_path("/L0/", "[^/]+")),
    (r"deref-(?:gmx\.(?:net|com)|web\.de|mail\.com)", _in_query("/mail/client/.*", "redirectUrl")),
)
_WHEN = r"\d[\d.-]*(?:[a-z]{2}_)?\*?"
_ARCHIVE_TODAY = r"archive\.(?:today|ph|is|li|vn|md|fo)"
_READERS = r"12ft\.io|1ft\.io|removepaywalls?\.com|outline\.com|smry\.ai|freedium\.cfd|r\.jina\.ai"
_ARCHIVES: tuple[tuple[str, Opener], ...] = (
    (r"(?:web\.|wayback\.)?archive\.org", _in_path(rf"/(?:web|save)/(?:(?:{_WHEN}|\*)/)?")),
    (_ARCHIVE_TODAY, _in_path(rf"/(?:(?:{_WHEN}|newest|oldest|latest|o/\w+)/|(?=http|[\w.-]+\.[a-z]+/.))")),
    (_ARCHIVE_TODAY, _in_query("|/submit", "url")),
    (r"wayback\.archive-it\.org|webarchive\.loc\.gov|arquivo\.pt", _in_path(rf"/\w+/{_WHEN}/")),
    (r"webarchive\.nationalarchives\.gov\.uk", _in_path(rf"(?:/ukgwa)?/{_WHEN}/")),
    (_READERS, _in_query("/proxy|/search", "q url")),
    (_READERS, _in_path("/(?=http)")),
)
_ANY_HOST = re.compile("|".join(hosts for hosts, _ in _FORWARDERS + _ARCHIVES))


@lru_cache(maxsize=8192)
def _openers(host: str, archives: bool) -> tuple[Opener, ...]:
    rules = _FORWARDERS + _ARCHIVES if archives else _FORWARDERS
    is_service = _ANY_HOST.fullmatch(host)
    return tuple(opener for hosts, opener in rules if re.fullmatch(hosts, host)) if is_service else ()


def _inside(address: Address, archives: bool) -> Address | None:
    for opener in _openers(address.host, archives):
        try:
            if link := opener(address):
                return read_address(link)
        except ValueError:  # what it carries is no link, so it is a page of its own
            continue
    return None


@lru_cache(maxsize=4096)
def innermost(url: str, archives: bool = True) -> Address:
    address = read_address(url)
    for _ in range(MAX_LAYERS):
        if not (inside := _inside(address, archives)):
            break
        address = inside
    return address


def unwrap(url: str, archives: bool = True) -> str:
    """The link that this one carries, found without asking anyone; or else the link itself.

    With `archives` off it stops at an archived copy, which may be all that is left of the story.
    """
    return innermost(url, archives).url
