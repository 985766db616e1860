"""The light and dark colours, shared by the window and the HTML report."""

LIGHT = {
    "window": "#f4f5f7",
    "surface": "#ffffff",
    "line": "#dfe2e7",
    "hover": "#e9ebef",
    "text": "#1b1f27",
    "muted": "#5d6675",
    "neutral": "#5d6675",
    "accent": "#2757d6",
    "on_accent": "#ffffff",
    "selected": "#e2eafd",
    "bad": "#c02a2a",
    "caution": "#996000",
    "good": "#17754f",
    "satire": "#7440c4",
}
DARK = {
    "window": "#14171c",
    "surface": "#1c2027",
    "line": "#30363f",
    "hover": "#282d36",
    "text": "#e7eaf0",
    "muted": "#99a2b1",
    "neutral": "#99a2b1",
    "accent": "#7ea4ff",
    "on_accent": "#0e1526",
    "selected": "#26344f",
    "bad": "#ff8582",
    "caution": "#e9b44f",
    "good": "#5ccb9b",
    "satire": "#c09dff",
}
# Of badges, labels, grades, rulings and reports. A verdict's colour is its result's `tone`.
_TONES = {
    "bad": ("not_credible", "fake", "low", "false", "low_rated_site"),
    "caution": ("mixed", "disputes"),
    "good": ("credible", "strongly_credible", "real", "high", "true", "confirms"),
    "satire": ("satire",),
}
TONE_OF = {value: name for name, values in _TONES.items() for value in values}


def tone(value: str | None) -> str:
    return TONE_OF.get(value or "", "neutral")
