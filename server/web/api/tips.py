from apiflask import APIBlueprint
from flask import abort

from ml.schema.desk import NewTip, Reply, TipAnswer, TipReceipt
from ml.schema.results import Result
from server.desk import replies, tips
from server.web.security.access import requires

blueprint = APIBlueprint("tips", __name__)

GONE = "There is no such question. It may have expired, and then it was deleted."


@blueprint.post("/replies")
@requires("reader")
@blueprint.input(Result, arg_name="result")
@blueprint.output(Reply)
def reply(result: Result) -> Reply:
    """A check's result as a few plain lines, for whoever forwarded it. Nothing is stored."""
    return replies.reply_to(result)


@blueprint.post("/tips")
@requires("reader", per_minute=30)
@blueprint.input(NewTip, arg_name="tip")
@blueprint.output(TipReceipt, status_code=201)
def ask(tip: NewTip) -> TipReceipt:
    """Ask a fact-checker. The words are stored for the analysts, so ask the reader first."""
    return tips.ask_from_page(tip)


@blueprint.get("/tips/<ticket>")
@requires("reader")
@blueprint.output(TipAnswer)
def answer(ticket: str) -> TipAnswer:
    """The answer to one question. It holds nothing of the tip or its case."""
    return tips.answer_to(ticket) or abort(404, GONE)
