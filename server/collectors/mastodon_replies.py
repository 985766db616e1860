"""Mastodon's statuses and accounts as ours."""

from ml.schema.inputs import AccountInput
from server.collectors.base import Json, PlatformPost, kinds_present

PUBLIC = ("public", "unlisted")


def parse_account(account: Json, domain: str) -> AccountInput:
    """A server leaves the domain off its own accounts' handles. It sends -1 for a count that is hidden."""
    handle = account["acct"]
    followers, following, posts = (
        count if (count := account.get(f"{name}_count")) is not None and count >= 0 else None
        for name in ("followers", "following", "statuses")
    )
    return AccountInput(
        id=account.get("uri") or account["url"],
        platform="mastodon",
        handle=handle if "@" in handle else f"{handle}@{domain}",
        followers=followers,
        following=following,
        posts=posts,
        created_at=account.get("created_at"),
    )


def _text_and_links(content: str) -> tuple[str, list[str]]:
    from lxml.html import fragment_fromstring

    root = fragment_fromstring(content, create_parent="div")
    for element in root.iter("p", "br"):
        element.tail = "\n" + (element.tail or "")
    anchors = [a for a in root.iterfind(".//a[@href]") if not a.text_content().startswith(("@", "#"))]
    return root.text_content().strip(), [anchor.get("href", "") for anchor in anchors]


def parse_post(status: Json, base_url: str, domain: str) -> PlatformPost | None:
    """None for a status that is not public: a token also sees those meant for followers."""
    if status["visibility"] not in PUBLIC:
        return None
    author = parse_account(status["account"], domain)
    locator = f"{base_url} {status['id']}"
    if status.get("reblog"):
        original = parse_post(status["reblog"], base_url, domain)
        boost = original and original.reposted(author, status["created_at"])
        return boost and boost.model_copy(update={"locator": locator})
    text, links = _text_and_links(status["content"] or "")
    answers = status.get("in_reply_to_account_id")
    return PlatformPost(
        id=status["uri"],
        locator=locator,
        author=author,
        kind="reply" if status.get("in_reply_to_id") and answers != status["account"]["id"] else "post",
        created_at=status["created_at"],
        text=text,
        # Not the card's link: that is whatever the page claims as its canonical address.
        links=list(dict.fromkeys(links)),
        reactions=kinds_present(*(status.get(f"{n}_count") for n in ("reblogs", "replies", "favourites"))),
    )
