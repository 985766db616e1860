"""Parties, their leaders and news outlets, hidden so that no verdict can turn on which one is named."""


def _phrases(names: str) -> list[tuple[str, ...]]:
    """Names are separated by spaces; an underscore stands for a space inside one."""
    return [tuple((name + ending).split("_")) for name in names.split() for ending in ("", "s")]


_PARTIES = _phrases(
    "democrat democratic dem republican gop dnc rnc labour labor_party tory tories conservative liberal "
    "liberal_democrat lib_dem snp ukip reform_uk green_party libertarian"
)
_LEADERS = _phrases(
    "trump biden obama clinton hillary harris bush pence vance pelosi mcconnell schumer sanders romney "
    "mccain cruz desantis walz ryan mccarthy jeffries warren starmer sunak johnson corbyn truss farage "
    "badenoch blair cameron"
)
_FIRST_NAMES = _phrases(
    "donald donald_j_. joe joseph barack hillary bill kamala george george_w_. mike jd nancy mitch chuck "
    "bernie mitt john ted ron tim paul kevin hakeem elizabeth keir sir_keir rishi boris jeremy theresa "
    "liz nigel kemi tony gordon david"
)
_OUTLETS = _phrases(
    "reuters associated_press ap afp bbc bbc_news cnn msnbc cnbc nbc nbc_news cbs cbs_news abc abc_news "
    "fox fox_news fox_news_digital npr pbs politico bloomberg axios vox al_jazeera new_york_times "
    "new_york_post washington_post washington_times wall_street_journal business_insider sun_-_times "
    "healthday webmd guardian daily_mail sputnik rt tass ria_novosti press_tv infowars breitbart "
    "gateway_pundit natural_news babylon_bee engadget gamespot pcworld csis politifact"
)
_FULL_NAMES = [first + last for first in _FIRST_NAMES for last in _LEADERS]
_MASKS = (
    dict.fromkeys(_PARTIES, "party")
    | dict.fromkeys(_LEADERS + _FULL_NAMES, "smith")
    | dict.fromkeys(_OUTLETS, "outlet")
)
_OPENINGS = frozenset(name[0] for name in _MASKS)
_LONGEST = max(map(len, _MASKS))


def mask_names(tokens: list[str]) -> list[str]:
    """Lower-case tokens, with each such name replaced by "party", "smith" or "outlet"."""
    if _OPENINGS.isdisjoint(tokens):
        return tokens
    masked: list[str] = []
    done = 0
    for at in [at for at, token in enumerate(tokens) if token in _OPENINGS]:
        for end in range(at + _LONGEST, at, -1):
            if at >= done and (mask := _MASKS.get(tuple(tokens[at:end]))):
                masked += [*tokens[done:at], mask]
                done = end
    return masked + tokens[done:]
