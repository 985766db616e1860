"""Reading a corpus folder: articles, engagements and accounts as JSON Lines, gzipped or not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from ml.accounts.engagements import Engagement, profiles_by_key, to_engagement
from ml.accounts.shares import LinkedStory, PossibleShare, ShareFilter
from ml.corpora.lines import numbered_lines
from ml.corpora.story import Story
from ml.inputs.urls import site_of, url_key, valid_url
from ml.schema.inputs import AccountInput, Body, EngagementInput, Identifier, Input, Title, Url
from ml.schema.validation import describe
from ml.schema.values import Label
from ml.support.errors import InputError

Row = TypeVar("Row", bound=BaseModel)


class _Heading(Input):
    id: Identifier
    url: Url | None = None
    title: Title | None = None
    published: Identifier | None = None


class CorpusArticle(_Heading):
    site: Identifier | None = None
    text: Body | None = None
    label: Label | Literal["unverified"] | None = None
    label_basis: str | None = None
    story: Identifier | None = None


class CorpusEngagement(EngagementInput):
    article_id: Identifier


def _lines(folder: Path, stem: str) -> Iterator[tuple[str, bytes]]:
    """Each line that is not blank, with its place for error messages."""
    if path := _find(folder, stem):
        name = path.name
        yield from ((f"{name}, line {number}", line) for number, line in numbered_lines(path))


def read_rows(folder: Path, stem: str, shape: type[Row]) -> Iterator[Row]:
    """The rows of a JSON Lines file, gzipped or not. A file that is not there has none."""
    for place, line in _lines(folder, stem):
        try:
            yield shape.model_validate_json(line)
        except ValidationError as error:
            raise InputError(f"{place}: {describe(error)}") from None


class Corpus:
    def __init__(self, folder: Path, name: str | None = None) -> None:
        self.folder = folder
        self.name = name or folder.resolve().name
        if not self.is_corpus(folder):
            raise InputError(
                f"{folder} is not a corpus folder: it has no articles.jsonl or articles.jsonl.gz."
            )

    @staticmethod
    def is_corpus(folder: Path) -> bool:
        return _find(folder, "articles") is not None

    def lines(self, stem: str) -> Iterator[tuple[str, bytes]]:
        return _lines(self.folder, stem)

    def articles(self) -> Iterator[CorpusArticle]:
        return read_rows(self.folder, "articles", CorpusArticle)

    def engagements(self) -> Iterator[CorpusEngagement]:
        return read_rows(self.folder, "engagements", CorpusEngagement)

    def accounts(self) -> Iterator[AccountInput]:
        return read_rows(self.folder, "accounts", AccountInput)

    def engagements_by_article(self) -> dict[str, list[Engagement]]:
        """Without those that `ml.accounts.shares` refuses, which may leave an article's list empty."""
        if _find(self.folder, "engagements") is None:
            return {}
        profiles, linked, share_filter = profiles_by_key(self.accounts()), self._linked(), ShareFilter[str]()
        admitted: dict[str, list[tuple[str | None, str | None, Engagement]]] = {}
        for row in self.engagements():
            rows = admitted.setdefault(row.article_id, [])
            if share_filter.admits(
                row.article_id, linked.get(row.article_id, LinkedStory()), PossibleShare.of(row)
            ):
                rows.append((row.id, row.parent_id, to_engagement(row, profiles)))
        return {
            article: [e for id_, parent, e in rows if share_filter.still_admits(article, e.kind, id_, parent)]
            for article, rows in admitted.items()
        }

    def _linked(self) -> dict[str, LinkedStory]:
        linked = {}
        for _, line in self.lines("articles"):
            with suppress(ValidationError):  # reported where the articles themselves are read
                row = _Heading.model_validate_json(line)
                linked[row.id] = LinkedStory.of(valid_url(row.url), row.title, row.published)
        return linked

    def stories(self) -> list[Story]:
        engagements = self.engagements_by_article()
        return [to_story(self.name, row, engagements.get(row.id, ())) for row in self.articles()]


def to_story(corpus: str, row: CorpusArticle, engagements: Sequence[Engagement] = ()) -> Story:
    url = valid_url(row.url)
    return Story(
        id=row.id,
        story=row.story or (url_key(url) if url else f"{corpus}:{row.id}"),
        title=row.title or "",
        text=row.text or "",
        label=None if row.label == "unverified" else row.label,
        url=url,
        site=site_of(url) if url else row.site,
        published=row.published,
        corpus=corpus,
        label_basis=row.label_basis,
        engagements=engagements,
    )


def _find(folder: Path, stem: str) -> Path | None:
    return next((p for p in (folder / f"{stem}.jsonl", folder / f"{stem}.jsonl.gz") if p.is_file()), None)
