"""The key that the first release gave a link.

That release stored only a digest of this key for the pages that fact-checks name. Those rows cannot be
re-keyed, so they are looked up under it until their fact-checks are imported again.
"""

import re
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from ml.inputs.urls.addresses import full_url
from ml.support.errors import InputError

_MIRROR_PREFIX = re.compile(r"^(?:(?:www\d?|m|mobile|amp)\.)+(?=[^.]+\.[^.])")
_AMP_SUFFIX = re.compile(r"(?<=.)(?:/+amp|\.amp)+$")
_ARCHIVED = re.compile(r"^https?://web\.archive\.org/web/\d+[a-z_]*/(?=.)", re.IGNORECASE)
_TRACKER = re.compile(
    r"utm_\w*|at_(?:medium|campaign|link_\w+|ptr_name|format|bbc_team|campaign_type)|mc_[ce]id|ns_\w+"
    r"|fbclid|gclid|dclid|msclkid|twclid|igshid|ocid|cmpid|smid|smtyp|mkt_tok|ref_src|ref_url|_ga|amp",
    re.IGNORECASE,
)


def former_key(url: str) -> str | None:
    """None for a link that the first release refused."""
    try:
        parts = urlsplit(full_url(_ARCHIVED.sub("", url.strip())))
    except InputError:
        return None
    host = _MIRROR_PREFIX.sub("", (parts.hostname or "").encode("idna").decode().rstrip("."))
    host = f"[{host}]" if ":" in host else "x.com" if host == "twitter.com" else host
    port = f":{parts.port}" if parts.port not in (None, 80, 443) else ""
    path = quote(unquote(parts.path, errors="surrogateescape"), "/:@!$&'()*+,;=", errors="surrogateescape")
    path = _AMP_SUFFIX.sub("", path.rstrip("/")).rstrip("/")
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape")
    if host == "youtu.be" and path:
        host, path, pairs = "youtube.com", "/watch", [("v", path[1:])]
    if (host, path) == ("youtube.com", "/watch") or (host == "x.com" and "/status/" in path):
        pairs = [pair for pair in pairs if pair[0] == "v"]
    query = urlencode(sorted(p for p in pairs if not _TRACKER.fullmatch(p[0])), errors="surrogateescape")
    route = f"#{parts.fragment}" if parts.fragment.startswith(("/", "!")) else ""
    return f"{host}{port}{path}{'?' if query else ''}{query}{route}"
