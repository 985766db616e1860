"""The words that people see. Results carry them, so every client says the same."""

from ml.schema.values import Tone

VERDICT_NAMES = {
    "likely_false": "Flagged",
    "unclear": "Not sure",
    "no_warning": "No warning signs",
    "satire": "Satire",
    "not_checked": "Not checked",
}
# "Likely false" is kept for evidence about the story itself.
_FLAG_HEADLINES = {
    "sharers": "Spread by accounts with poor records; not fact-checked",
    "ruling": "Likely false or misleading",
    "site": "Warning signs in its site and wording; not fact-checked",
    "wording": "Written like false news; not fact-checked",
}
ADVICE = {
    "likely_false": "Check it against a source that you trust before you believe it or pass it on.",
    "unclear": "Look for a second source before you believe it or pass it on.",
    "no_warning": "Nothing stood out. That is no proof that the story is true.",
    "satire": "It seems to be meant as a joke, not as news.",
    "not_checked": "",
}
LABEL_NAMES = {"fake": "false", "real": "real news", "satire": "satire"}
TOO_SHORT_TO_CLEAR = "A short message is never cleared by its wording alone."
NOTHING_FOUND = "No evidence found either way"
_NOTHING_VERIFIED = "Nothing was verified. Its wording is ordinary, but so is that of a careful lie."
# A badge describes what was shared, not the person.
BADGE_NAMES = {
    "not_credible": "Poor sharing record",
    "unknown": "Too little to go on",
    "credible": "Good sharing record",
    "strongly_credible": "Strong sharing record",
}
STORY_GROUND_NAMES = {
    "fake": "False",
    "real": "Real",
    "low_rated_site": "Low-rated site",
    "rated_site": "Rated site",
}
GRADE_NAMES = {
    "low": "Rated low",
    "mixed": "Mixed ratings",
    "high": "Rated well",
    "satire": "Satire site",
    "platform": "Anyone can post here",
    None: "Not rated",
}
MATCH_NAMES = {
    "decides": "This page was checked",
    "repeats_claim": "It repeats the claim that was checked",
    "same_subject": "It may be about the same claim",
    "claim_on_page": "A claim on this page was checked",
    "related": "Related; it did not affect the verdict",
}
STANCE_NAMES = {"confirms": "Reports the same", "disputes": "Disputes it", "mentions": "Mentions it"}
STAKE_NAMES = {"health": "Health", "voting": "Voting", "money": "Money", "safety": "Public safety"}
TECHNIQUE_NAMES = {
    "loaded_language": "Loaded language",
    "name_calling_labeling": "Name-calling",
    "doubt": "Casts doubt",
    "repetition": "Repetition",
    "exaggeration_minimisation": "Exaggeration",
    "appeal_to_fear_prejudice": "Appeal to fear",
    "causal_oversimplification": "Oversimplified cause",
    "flag_waving": "Flag-waving",
    "appeal_to_authority": "Appeal to authority",
    "slogans": "Slogan",
    "whataboutism_straw_men_red_herring": "Changes the subject",
    "black_and_white_fallacy": "False choice",
    "bandwagon_reductio_ad_hitlerum": "Appeal to the crowd, or guilt by association",
    "thought_terminating_cliches": "Cliché that ends debate",
}
_TONES: dict[str, Tone] = {"likely_false": "bad", "unclear": "caution", "satire": "satire"}
_FAR_PAST_THRESHOLD = 2.0


def headline(verdict: str, ground: str) -> str:
    return _FLAG_HEADLINES[ground] if verdict == "likely_false" else VERDICT_NAMES[verdict]


def sharers_headline(poor: int, voices: int, are_the_first: bool, some_act_together: bool) -> str:
    sharers = "independent voices" if some_act_together else "sharers"
    among = f"its first {voices} {sharers}" if are_the_first else f"{voices} {sharers} seen"
    return f"Spread by accounts with poor records ({poor} of {among}); not fact-checked"


def tone(verdict: str, ground: str | None) -> Tone:
    """Green is a claim too, so it needs a ground other than wording."""
    if verdict == "no_warning" and ground not in (None, "wording"):
        return "good"
    return _TONES.get(verdict, "neutral")


def strength(verdict: str, ground: str, past_threshold: float) -> str:
    """Warning signs are no chance of being false, so people are shown words and not a percentage."""
    if ground == "ruling":
        return "Ruled on by people"
    if ground == "coverage":
        return "Reported by independent outlets"
    if verdict == "likely_false":
        return "Strong warning signs" if past_threshold > _FAR_PAST_THRESHOLD else "Clear warning signs"
    if verdict == "no_warning":
        return "Few warning signs"
    return "Weak or mixed signs" if verdict == "unclear" else ""


def advice(verdict: str, ground: str | None) -> str:
    if ground == "coverage":
        return "Open the reports, and see whether their details and dates are the same."
    return _NOTHING_VERIFIED if (verdict, ground) == ("no_warning", "wording") else ADVICE[verdict]


def effect(term: float) -> str:
    return "Raises concern" if term > 0 else "Lowers concern"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
