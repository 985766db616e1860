"""Looking up accounts' badges."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import select

from ml.accounts.credibility import Share, Tally, assess, tally
from ml.accounts.engagements import Profile
from ml.schema.results import AccountResult, SharedStory
from ml.support.errors import InputError
from server.database.connection import chunks, db
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement
from server.evidence.ratings.lookup import current_ratings
from server.people.references import Reference, parse_reference, resolve
from server.store import histories, tallies
from server.store.accounts import PROFILE_COLUMNS
from server.watch.visibility import unvetted

MAX_STORIES = 50
# By a story's label, or else its site's grade.
_GROUNDS: dict[str | None, Literal["fake", "real", "low_rated_site", "rated_site"]] = {
    "fake": "fake",
    "real": "real",
    "low": "low_rated_site",
    "mixed": "rated_site",
    "high": "rated_site",
}


class KnownAccount(NamedTuple):
    tally: Tally = Tally()
    handle: str | None = None
    profile: Profile | None = None
    withheld: bool = False
    seen: Sequence[Share] = ()  # the part of the tally that comes from a stream


def known_accounts(keys: Collection[str]) -> dict[str, KnownAccount]:
    head: Sequence[Any] = (Account.key, Account.handle, Account.stale, Account.withheld)
    query = select(*head, *PROFILE_COLUMNS, *tallies.TALLY_COLUMNS)
    execute = db.session.connection().execute
    rows = [row for chunk in chunks(keys) for row in execute(query.where(Account.key.in_(chunk)))]
    records = tallies.current(rows)
    profiles = (Profile(*row[len(head) : len(head) + len(PROFILE_COLUMNS)]) for row in rows)
    known = {
        row.key: KnownAccount(
            records[row.key], row.handle, None if profile == Profile() else profile, row.withheld
        )
        for row, profile in zip(rows, profiles, strict=True)
    }
    streamed = histories.seen_shares(keys)
    waiting = unvetted(streamed)  # they may have opted out, so they have no record yet
    for key, seen in streamed.items():
        if key not in waiting and not (account := known.get(key, KnownAccount())).withheld:
            known[key] = account._replace(tally=account.tally.plus(tally(seen)), seen=seen)
    return known


def stories_in_record(key: str) -> list[SharedStory]:
    """The stories that an account's tally counts, the ones that tell against it first."""
    shared = select(Engagement.article_id).where(
        Engagement.account == key, Engagement.kind != "reply", Engagement.counts
    )
    columns = select(Article.story, Article.url, Article.title, Article.label, Article.grade)
    rows = list(db.session.execute(columns.where(Article.id.in_(shared)).order_by(Article.id.desc())))
    ratings = current_ratings()
    streamed = [
        (row.story, row.url, row.title, row.label, ratings.brief(row.site, row.url).grade)
        for row in histories.seen_rows({key} - unvetted([key]))
    ]
    stories = {
        (story, ground): SharedStory(url=url, title=title or None, ground=ground)
        for story, url, title, label, grade in (*streamed, *rows)
        if (ground := _GROUNDS.get(label or grade))
    }
    return sorted(stories.values(), key=lambda s: s.ground not in ("fake", "low_rated_site"))[:MAX_STORIES]


def _parsed(text: str) -> Reference | InputError:
    try:
        return parse_reference(text)
    except InputError as error:
        return error


def look_up_accounts(asked: Sequence[str], with_stories: bool = False) -> list[AccountResult]:
    references = [_parsed(text) for text in asked]
    keys = resolve([r for r in references if isinstance(r, Reference)])
    known = known_accounts({key for key in keys.values() if key})
    results = []
    for text, reference in zip(asked, references, strict=True):
        if isinstance(reference, InputError):
            results.append(AccountResult(account=text, error=str(reference)))
            continue
        key = keys[reference] or ""
        account = known.get(key, KnownAccount())
        result = assess(text, account.tally, account.withheld)
        result.handle = account.handle
        if with_stories and account.tally != Tally():
            result.stories = stories_in_record(key)
        results.append(result)
    return results
