"""The light and dark colours, shared by the window and the HTML report."""

LIGHT = {
    "window": "#f4f5f7",
    "surface": "#ffffff",
    "line": "#dfe2e7",
    "hover": "#e9ebef",
    "text": "#1b1f27",
    "muted": "#5d6675",
    "accent": "#2757d6",
    "on_accent": "#ffffff",
    "selected": "#e2eafd",
    "bad": "#c02a2a",
    "doubt": "#996000",
    "good": "#17754f",
    "jest": "#7440c4",
}
DARK = {
    "window": "#14171c",
    "surface": "#1c2027",
    "line": "#30363f",
    "hover": "#282d36",
    "text": "#e7eaf0",
    "muted": "#99a2b1",
    "accent": "#7ea4ff",
    "on_accent": "#0e1526",
    "selected": "#26344f",
    "bad": "#ff8582",
    "doubt": "#e9b44f",
    "good": "#5ccb9b",
    "jest": "#c09dff",
}
# Verdicts, badges, labels and grades; any other is muted.
_TONES = {
    "bad": ("likely_false", "not_credible", "fake", "low", "false", "low_rated_site"),
    "doubt": ("unclear", "mixed"),
    "good": ("no_warning", "credible", "strongly_credible", "real", "high", "true"),
    "jest": ("satire",),
}
TONE_OF = {value: name for name, values in _TONES.items() for value in values}


def tone(value: str | None) -> str:
    return TONE_OF.get(value or "", "muted")
