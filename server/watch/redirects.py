"""One story under several links, as when it is shared through shorteners."""

from server.database.connection import db, insert_new, write_lock
from server.database.tables.watch import WatchPost
from server.reading import Page
from server.store.keys import link_key
from server.watch import links, ranking, removal
from server.watch.intake import story_address
from server.watch.judging import analysts_label
from server.watch.links import FIRST_POSTS, Link
from server.watch.posts import kept_posts


def follow_redirect(key: str, page: Page) -> str:
    """If the link led to an article at another address, hand its posts to that. Returns the story's key."""
    url = story_address(page.url) if page.url and page.text else None
    if url is None or link_key(url) == key or analysts_label(key):
        return key
    write_lock()
    known = links.load_followed([key, link_key(url)])
    link = known.get(key)
    target = link and known.get(link_key(url), Link(link_key(url), url, link.first_at, link.first_at))
    if link is None or target is None or link.key != key or target.key == key:
        db.session.rollback()
        return key
    kept = kept_posts([key, target.key])
    target.spread = _summed(target, link)
    target.heat = ranking.combined(target.heat, link.heat)
    target.first_at = min(target.first_at, link.first_at)
    target.last_at = max(target.last_at, link.last_at)
    target.posts, target.reposts = target.posts + link.posts, target.reposts + link.reposts
    target.full |= link.full or len({post.account for post in kept[key] + kept[target.key]}) >= FIRST_POSTS
    target.found_by = target.found_by or link.found_by
    target.ask_for_check()
    links.save([target])
    insert_new(WatchPost, [post._replace(link=target.key)._asdict() for post in kept[key]])
    removal.forget_links([key])
    links.save([Link(key, link.url, link.first_at, link.last_at, moved_to=target.key)])
    db.session.commit()
    return target.key


def _summed(*parts: Link) -> list[list[float]]:
    def total_at(link: Link, moment: float) -> float:
        return next((total for at, total in reversed(link.points) if at <= moment), 0)

    moments = sorted({at for link in parts for at, _ in link.points})
    return [[moment, sum(total_at(link, moment) for link in parts)] for moment in moments]
