"""Looking up accounts' badges."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import case, select

from ml.credibility import Tally, assess
from ml.errors import InputError
from ml.evidence import Profile
from ml.records import AccountResult, SharedStory
from server.database.connection import chunks, db
from server.database.tables.accounts import Account
from server.database.tables.articles import Article, Engagement
from server.people.references import Reference, parse_reference, resolve
from server.store import tallies
from server.store.accounts import PROFILE_COLUMNS

MAX_STORIES = 50


class Known(NamedTuple):
    tally: Tally = Tally()
    handle: str | None = None
    profile: Profile | None = None
    withheld: bool = False


def known_accounts(keys: Collection[str]) -> dict[str, Known]:
    head: Sequence[Any] = (Account.key, Account.handle, Account.stale, Account.withheld)
    query = select(*head, *PROFILE_COLUMNS, *tallies.TALLY_COLUMNS)
    execute = db.session.connection().execute
    rows = [row for chunk in chunks(keys) for row in execute(query.where(Account.key.in_(chunk)))]
    records = tallies.current(rows)
    profiles = (Profile(*row[len(head) : len(head) + len(PROFILE_COLUMNS)]) for row in rows)
    return {
        row.key: Known(records[row.key], row.handle, None if profile == Profile() else profile, row.withheld)
        for row, profile in zip(rows, profiles, strict=True)
    }


def stories_behind(key: str) -> list[SharedStory]:
    """The stories that an account's tally counts, the ones that tell against it first."""
    ground = case(
        (Article.label.in_(("fake", "real")), Article.label),
        (Article.label.is_not(None), None),
        (Article.grade == "low", "low_rated_site"),
        (Article.grade.in_(("mixed", "high")), "rated_site"),
    )
    shared = select(Engagement.article_id).where(Engagement.account == key, Engagement.kind != "reply")
    rows = db.session.execute(
        select(Article.story, Article.url, Article.title, ground.label("ground"))
        .where(Article.id.in_(shared), ground.is_not(None))
        .order_by(ground.in_(("fake", "low_rated_site")).desc(), Article.id.desc())
        .limit(2 * MAX_STORIES)
    )
    stories = {
        (r.story, r.ground): SharedStory(url=r.url, title=r.title or None, ground=r.ground) for r in rows
    }
    return list(stories.values())[:MAX_STORIES]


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
        account = known.get(key, Known())
        result = assess(text, account.tally)
        result.handle = account.handle
        if with_stories and account.tally != Tally():
            result.stories = stories_behind(key)
        results.append(result)
    return results
