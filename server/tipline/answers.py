"""What the bot says about a forwarded message. It knows nothing of Telegram."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ml.inputs.chats.greetings import is_greeting
from ml.inputs.messages import claim_in, links_in, without_covering_lines
from ml.inputs.urls import valid_url
from ml.schema.desk import MAX_ARRIVAL_CHARS, NewTip
from ml.schema.display import counted
from ml.schema.inputs import MAX_TITLE_CHARS
from ml.schema.results import Result
from ml.support.errors import InputError
from server.checking.articles import check
from server.checking.parts import read, to_row
from server.desk.cases import KEEP_DAYS
from server.desk.ranking import opening
from server.desk.replies import reply_to

MOST_CHECKED, MOST_ANSWERED = 20, 4
_QUOTED_CHARS = 100

HELP = (
    "Forward me a message, a link, a screenshot, a PDF or a voice note, and I will tell you what "
    "fact-checkers and news outlets have said about it.\n"
    "I keep nothing, unless you press “Ask a fact-checker”. Send /forget to delete what you have asked."
)
OFFER = (
    "You can ask a fact-checker. They will see the words, but not who you are. "
    f"I keep this chat's number until they answer, or for {KEEP_DAYS} days."
)
ASKED = "Sent to the fact-checkers. Their answer will come here."
NOTHING_TO_CHECK = "I found nothing in this to check."


class Answer(NamedTuple):
    text: str
    tips: Sequence[NewTip] = ()  # what “Ask a fact-checker” would send


def answer(files: Sequence[Path], words: str) -> Answer:
    # "Is this true?" is no tip, and nor are a word or two under a picture.
    own_words = claim_in(words) if files else without_covering_lines(words)
    says_something = links_in(words) or (own_words and not is_greeting(words))
    try:
        parts = read([*files, words] if words and says_something else files).parts
    except InputError:
        return Answer("This holds too much to check at once. Send me the message that you doubt.")
    if not parts:
        return Answer(f"{NOTHING_TO_CHECK}\n{HELP}")
    results = check([to_row(part) for part in parts[:MOST_CHECKED]], with_text=True)
    replies = sorted(((reply_to(result), result) for result in results), key=lambda pair: pair[0].may_ask)
    shown = replies[:MOST_ANSWERED]
    # A picture and its caption often get one answer, which is said once.
    headings: dict[str, list[str]] = {}
    for reply, result in shown:
        headings.setdefault(reply.text, []).extend(_heading(result, is_alone=len(parts) == 1))
    blocks = ["\n".join([*lines, text]) for text, lines in headings.items()]
    if left_out := len(parts) - len(shown):
        blocks.append(
            f"I left out {counted(left_out, 'more part')}. Send me those that you doubt, one by one."
        )
    return Answer("\n\n".join(blocks), [_tip(result) for reply, result in shown if reply.may_ask])


def _heading(result: Result, is_alone: bool) -> list[str]:
    """Words from a picture or a recording may be misread, so the sender is shown them."""
    words = opening(result.title or result.text or "", _QUOTED_CHARS)
    if words and result.origin in ("picture", "recording", "pdf"):
        return [f"I {'heard' if result.origin == 'recording' else 'read'}: “{words}”"]
    if result.origin == "video_link":
        return [f"I did not watch the video. Its title or description says: “{words}”"] if words else []
    return [] if is_alone or not (words or result.url) else [f"About “{words or result.url}”:"]


def _tip(result: Result) -> NewTip:
    text = (result.text or "")[:MAX_ARRIVAL_CHARS]
    title = (result.title or "")[:MAX_TITLE_CHARS]
    return NewTip(url=valid_url(result.url), title=title, text=text, origin=result.origin)
