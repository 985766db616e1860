"""Posts as each platform's web client writes them, with invented accounts.

X follows captures of x.com.
Bluesky follows bluesky-social/social-app (PostFeedItem, PostMeta, ThreadItemAnchor).
Mastodon follows mastodon/mastodon (components/status/header, status/redesign/header, display_name).
"""

from urllib.parse import urlsplit

X, BLUESKY, MASTODON = "https://x.com/home", "https://bsky.app/", "https://social.example/home"
STYLE = """body { margin: 0; font: 15px/20px system-ui, sans-serif; color: #0f1419 }
main { width: 560px; margin: auto; border: solid #e3e7ea; border-width: 0 1px }
main > * { display: block; padding: 12px 16px; border-bottom: 1px solid #e3e7ea }
a { color: #1668b8; text-decoration: none } .row { display: flex; gap: 4px } .row * { color: #536471 }
.row b { color: #0f1419 } .hidden { font-size: 0 } .text { margin: 3px 0; overflow: hidden }
.box { display: block; margin-top: 8px; padding: 10px; border: 1px solid #cfd9de; border-radius: 12px }
.picture { display: block; height: 90px; border-radius: 8px;
  background: linear-gradient(120deg, #b9d3e6, #dfe9d8) }"""


def feed(*posts, root="", head=""):
    return (
        f"<!doctype html><html lang=en><meta charset=utf-8><title>Home</title>{head}<style>{STYLE}</style>"
        f"<body><div id='{root}'><main>{''.join(posts)}</main></div></body></html>"
    )


def x_name(handle, name=None, linked=True):
    tag, href = ("a", f' href="/{handle}"') if linked else ("div", "")
    return (
        f'<div data-testid="User-Name" class=row>'
        f"<div><{tag}{href}><b><span>{name or handle.title()}</span></b></{tag}></div>"
        f"<div><div class=row><div><{tag}{href}><span>@{handle}</span></{tag}></div><div><span>·</span></div>"
        "<div><time>4h</time></div></div></div></div>"
    )


def x_post(handle, text="Good morning.", extra="", reposter=None, name=None):
    context = f'<a href="/{reposter}"><span data-testid="socialContext">{reposter} reposted</span></a>'
    return (
        f'<article data-testid="tweet">{context if reposter else ""}{x_name(handle, name)}'
        f'<div data-testid="tweetText" class=text>{text}</div>{extra}</article>'
    )


def x_quote(handle, name=None, text="Quoted."):
    words = f'<div data-testid="tweetText">{text}</div>'
    return f'<div role="link" class=box>{x_name(handle, name, False)}{words}</div>'


def x_link(url, short="abc"):
    rest = url.removeprefix("https://")
    return (
        f'<a href="https://t.co/{short}"><span class=hidden>https://</span>{rest[:26]}'
        f"<span class=hidden>{rest[26:]}</span><span>…</span></a>"
    )


def x_card(site, short="card"):
    return (
        '<div data-testid="card.wrapper" class=box><div data-testid="card.layoutLarge.media">'
        f'<a class=picture href="https://t.co/{short}" aria-label="{site} A headline"></a></div></div>'
        f'<a href="https://t.co/{short}">From {site}</a>'
    )


def x_logged_out_post(handle, number, inside=""):
    return (
        f'<article data-tweet-id="{number}"><div class=row><a href="/{handle}">Name</a>'
        f'<a href="/{handle}">@{handle}</a>'
        f'</div><p>Hello <a href="/steady">@steady</a></p>'
        f'{inside}<a href="/{handle}/status/{number}">4h</a></article>'
    )


def bluesky_header(handle, name="Name", linked=True):
    tag, href = ("a", f' href="/profile/{handle}"') if linked else ("div", "")
    return (
        f"<div class=row><div><div class=row><{tag}{href}><b>{name}</b></{tag}>"
        f"<{tag}{href}>\u00a0\u202a@{handle}\u202c</{tag}></div></div>"
        f'<a href="/profile/{handle}/post/3k" aria-label="3 November 2026"><span>· </span>4h</a></div>'
    )


def bluesky_post(handle, text="Good morning.", extra="", reposter=None, name="Name"):
    reason = f'<a href="/profile/{reposter}">Reposted by {reposter}</a>' if reposter else ""
    return (
        f'<div role="link" data-testid="feedItem-by-{handle}">{reason}<a href="/profile/{handle}"></a>'
        f'{bluesky_header(handle, name)}<div data-word-wrap="1" class=text>{text}</div>{extra}</div>'
    )


def bluesky_quote(handle):
    header = bluesky_header(handle, linked=False)
    return f'<div role="link" aria-label="Post by {handle}" class=box>{header}</div>'


def bluesky_thread_anchor(handle):
    return (
        f'<div data-testid="postThreadItem-by-{handle}"><div class=row><a href="/profile/{handle}"></a>'
        f'<a href="/profile/{handle}"><div>Name</div><div>\u202a@{handle}\u202c</div></a></div></div>'
    )


def mastodon_post(account, text="Good morning.", extra="", booster=None, visibility="public"):
    prepend = (
        f'<div class="status__prepend"><a class="status__display-name muted" href="/@{booster}"'
        f' title="@{booster}"'
        f' data-hover-card-account="2"><bdi>{booster}</bdi></a> boosted</div>'
    )
    return (
        f'<article><div class="status__wrapper">{prepend if booster else ""}'
        f'<div class="status status-{visibility}" data-id="1"><div class="status__info row">'
        f'<a class="status__display-name" href="/@{account}" title="@{account}" data-hover-card-account="1">'
        '<span class="display-name"><bdi><strong class="display-name__html">Name</strong></bdi> '
        f'<span class="display-name__account">@{account}</span></span></a></div>'
        f'<div class="status__content"><p>{text}</p></div>{extra}</div></div></article>'
    )


def mastodon_redesigned_post(account, text="Good morning.", direct=False):
    classes = "_root_1a2b _isMessage_1a2b" if direct else "_root_1a2b"
    link = f'<a href="/@{account}" title="@{account}" data-hover-card-account="1">'
    return (
        f'<article><div class="{classes}"><header>{link}</a>'
        f'<div><p>{link}Name</a> • <a href="/@{account}/1">4h</a></p>'
        f"<p>{link}@{account}</a></p></div></header>"
        f'<div class="_contentWrapper_1a2b"><div class="_text_3c4d" lang="en"><p>{text}</p></div></div>'
        "</div></article>"
    )


def mastodon_card(url):
    host = f'<span class="status-card__host">{urlsplit(url).hostname}</span>'
    return f'<a class="status-card box" href="{url}">{host}</a>'
