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
    if original.difference:
        caution = (
            f"{original.difference} The ruling may be about that very difference, so it is not passed on."
        )
    elif original.label == "real" and not original.is_identical:
        caution = "This text has been changed, so that does not clear it."
    elif original.is_contested:
        caution = "A story that is just as alike was ruled otherwise, so neither ruling is passed on."
    elif original.is_older and original.label != "real":
        caution = "This page is the older of the two, so the ruling is not passed on."
    else:
        return f"It is a copy of {name}, which {ruled}."
    return f"It shares most of its text with {name}, which {ruled}. {caution}"
