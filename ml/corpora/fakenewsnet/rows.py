"""FakeNewsNet's CSV files and crawled folders, joined by article and given as corpus rows."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from ml.corpora.fakenewsnet.crawl import CONTENT_FILE, Content, Crawl, User
from ml.corpora.folder import CorpusArticle, CorpusEngagement
from ml.inputs.tables import header_key, read_table
from ml.inputs.urls import valid_url
from ml.schema.inputs import MAX_TEXT_CHARS, MAX_TITLE_CHARS, MAX_URL_CHARS, AccountInput
from ml.support.errors import InputError

Verdict = Literal["fake", "real"]
LABELS: tuple[Verdict, ...] = ("fake", "real")
HEADERS = ("id", "news_url", "url", "title", "tweet_ids")
MAX_ID_CHARS = 200
_TABLE = re.compile(r"(politifact|gossipcop).(fake|real).*\.(csv|tsv|xlsx)", re.IGNORECASE)


def label_in_name(name: str) -> Verdict:
    named = [label for label in LABELS if label in re.split(r"[^a-z]+", name.lower())]
    if len(named) != 1:
        raise InputError(
            f'{name} needs "fake" or "real" in its name, as in politifact_fake.csv, to label its rows.'
        )
    return named[0]


class FakeNewsNet:
    """An article's id starts with its label, since the official files list a few ids under both."""

    name = "fakenewsnet"

    def __init__(self, paths: Sequence[Path]) -> None:
        self.rows: dict[str, CorpusArticle] = {}
        self.tweet_ids: dict[str, str] = {}
        self.folders: list[tuple[str, Path]] = []
        self.profile_folders: list[Path] = []
        self.crawl = Crawl()
        for path in paths:
            if not (self._add_table(path) if path.is_file() else self._search(path.resolve())):
                raise InputError(
                    f"{path} holds no FakeNewsNet articles. Name files such as politifact_fake.csv, "
                    "or a folder with them or with the crawler's fake and real folders."
                )
        self.profile_folders += [
            p for path in paths if (p := path.resolve().parent / "user_profiles").is_dir()
        ]
        for key, folder in self.folders:
            if content := self.crawl.read(folder / CONTENT_FILE, Content):
                self._fill(key, content)

    def _search(self, root: Path) -> int:
        found = 0
        for parent, folders, files in os.walk(root):
            here = Path(parent)
            if here.parent.name in LABELS and {CONTENT_FILE, "tweets", "retweets"} & {*files, *folders}:
                self.folders.append(
                    (self._key("fake" if here.parent.name == "fake" else "real", here.name), here)
                )
                found += 1
                folders.clear()
            found += sum(self._add_table(here / name) for name in sorted(files) if _TABLE.fullmatch(name))
            self.profile_folders += [here / name for name in folders if name == "user_profiles"]
            # The crawler's user_* folders hold up to millions of files, and no article.
            folders[:] = sorted(name for name in folders if not name.startswith((".", "user_")))
        return found

    def _key(self, label: Verdict, news_id: str) -> str:
        key = f"{label}/{news_id}"
        self.rows.setdefault(key, CorpusArticle(id=key, label=label))
        return key

    def _add_table(self, path: Path) -> int:
        label, table = label_in_name(path.name), read_table(path, HEADERS)
        keys = [header_key(name) for name in table.header]
        places = {name: keys.index(header_key(name)) for name in HEADERS if header_key(name) in keys}
        if "id" not in places or not places.keys() & {"news_url", "url", "title"}:
            raise InputError(f"{path.name} should have the columns id, news_url, title and tweet_ids.")
        count = 0
        for line, cells in table.rows:
            row = {name: cells[place].strip() for name, place in places.items()}
            if not 0 < len(row["id"]) <= MAX_ID_CHARS:
                raise InputError(f"{path.name}, line {line}: the id is missing or too long.")
            key = self._key(label, row["id"])
            self._fill(key, Content(url=row.get("news_url") or row.get("url"), title=row.get("title")))
            self.tweet_ids[key] = f"{self.tweet_ids.get(key, '')}\t{row.get('tweet_ids', '')}".strip()
            count += 1
        return count

    def _fill(self, key: str, content: Content) -> None:
        """The first value stands. Tables come first, as a crawled title is often a dead page's."""
        row = self.rows[key]
        row.url = row.url or (valid_url(content.url) if len(content.url or "") <= MAX_URL_CHARS else None)
        row.title = row.title or (content.title or "")[:MAX_TITLE_CHARS] or None
        row.text = row.text or (content.text or "")[:MAX_TEXT_CHARS] or None
        row.published = row.published or content.published

    def bare_tweet_ids(self) -> dict[str, str]:
        """Each article's `tweet_ids` cell, less the tweets that the crawl holds."""
        cells = dict(self.tweet_ids)
        for key, folder in self.folders:
            held = {path.stem for path in folder.glob("tweets/*.json") if path not in self.crawl.broken}
            cells[key] = "\t".join(word for word in cells.get(key, "").split() if word not in held)
        return {key: cell for key, cell in cells.items() if cell}

    def articles(self) -> Iterator[CorpusArticle]:
        return iter(self.rows.values())

    def engagements(self) -> Iterator[CorpusEngagement]:
        for key, folder in self.folders:
            yield from (tweet.engagement(key, repost_of) for tweet, repost_of in self.crawl.tweets(folder))

    def accounts(self) -> Iterator[AccountInput]:
        """Each account as one of its tweets shows it, or else from the crawl's profiles."""
        seen: set[str] = set()
        for _, folder in self.folders:
            for tweet, _ in self.crawl.tweets(folder):
                if tweet.user.id not in seen:
                    seen.add(tweet.user.id)
                    yield self._with_profile(tweet.user).account()

    def _with_profile(self, user: User) -> User:
        if user.followers_count is not None or not user.id.isdecimal():
            return user
        profiles = (self.crawl.read(folder / f"{user.id}.json", User) for folder in self.profile_folders)
        return next(filter(None, profiles), user)
