"""The desk's page, and the page where a reader finds the answer to their question."""

from apiflask import APIBlueprint
from flask import abort, render_template

from ml.schema import desk, display
from server.desk import tips
from server.web.api.tips import GONE
from server.web.security.access import requires

blueprint = APIBlueprint("desk_page", __name__, enable_openapi=False)


@blueprint.get("/desk")
@requires("analyst")
def page() -> str:
    words = {
        "ratings": [[name, words, desk.RATING_TONES[name]] for name, words in desk.RATING_NAMES.items()],
        "ratingLabels": desk.RATING_LABELS,
        "labels": display.LABEL_NAMES,
        "stakes": display.STAKE_NAMES,
        "mostClaimChars": desk.MAX_CLAIM_CHARS,
    }
    return render_template("desk/desk.html", words=words)


@blueprint.get("/tips/<ticket>")
@requires("reader")
def answer(ticket: str) -> str:
    return render_template("desk/answer.html", answer=tips.answer_to(ticket) or abort(404, GONE))
