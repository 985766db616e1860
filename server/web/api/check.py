from typing import Annotated

from apiflask import APIBlueprint
from pydantic import BaseModel, Field, SkipValidation

from ml.inputs.urls import full_url
from ml.schema.inputs import DEFAULT_POSTS, MAX_BATCH, MAX_POSTS, ArticleInput
from ml.schema.results import Result
from ml.schema.status import JobStatus
from ml.support.errors import InputError
from server.checking.articles import check, parse_row
from server.jobs.tasks import check_batch as spread
from server.web.security.access import requires

blueprint = APIBlueprint("check", __name__)


class CheckOptions(BaseModel):
    posts: int = Field(DEFAULT_POSTS, ge=0, le=MAX_POSTS, description="How many of the first posts to use")
    text: bool = Field(False, description="Return the text that was read")


class Articles(BaseModel):
    # Rows are validated one by one, so that a bad one does not stop the rest.
    articles: Annotated[list[SkipValidation[ArticleInput]], Field(max_length=MAX_BATCH)]


class ManyArticles(BaseModel):
    articles: Annotated[list[SkipValidation[ArticleInput]], Field(max_length=spread.MAX_ROWS)]


class Results(BaseModel):
    results: list[Result]


@blueprint.post("/check")
@requires("reader")
@blueprint.input(ArticleInput, arg_name="article")
@blueprint.input(CheckOptions, location="query", arg_name="options")
@blueprint.output(Result)
def check_one(article: ArticleInput, options: CheckOptions) -> Result:
    """Check one article. Nothing is stored."""
    if not any((article.title, article.text, article.html, article.engagements)):
        if not article.url:
            raise InputError("Send a url, a title, a text or html.")
        full_url(article.url)
    return check([article], options.posts, options.text)[0]


@blueprint.post("/check/batch")
@requires("reader")
@blueprint.input(Articles, arg_name="batch")
@blueprint.input(CheckOptions, location="query", arg_name="options")
@blueprint.output(Results)
def check_batch(batch: Articles, options: CheckOptions) -> Results:
    """Check many articles: one result each, in order. A row that fails gets an `error`."""
    return Results(results=check([parse_row(row) for row in batch.articles], options.posts, options.text))


@blueprint.post("/check/jobs")
@requires("analyst")
@blueprint.input(ManyArticles, arg_name="batch")
@blueprint.input(CheckOptions, location="query", arg_name="options")
@blueprint.output(JobStatus, status_code=202)
def check_in_background(batch: ManyArticles, options: CheckOptions) -> JobStatus:
    """Spread a large batch over the workers. The job's `result.results` is kept for six hours."""
    return spread.submit([parse_row(row) for row in batch.articles], options.posts, options.text)
