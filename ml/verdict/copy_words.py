"""What a result says of a text that shares most of its words with a story that people have ruled on."""

from ml.schema.display import LABEL_NAMES
from ml.verdict.attribution import who_rated
from ml.verdict.evidence import Original

_LONGEST_TITLE = 150


def who_ruled(original: Original) -> str:
    """As in "Snopes rated false"."""
    if original.check:
        return who_rated(original.check)
    return f"an analyst here labelled as {LABEL_NAMES[original.label]}"


def copy_sentence(original: Original) -> str:
    title, ruled = original.title and f"“{original.title[:_LONGEST_TITLE]}”", who_ruled(original)
    name = f"{title} ({original.url})" if title and original.url else title or original.url or "a pasted text"
    if original.binding:
        return f"It is a copy of {name}, which {ruled}."
    if original.label == "real" and original.changed:
        caution = "This text has been changed, so that does not clear it."
    else:
        caution = "That is not passed on to this page, since either may be an altered copy of the other."
    return f"It shares most of its text with {name}, which {ruled}. {caution}"
