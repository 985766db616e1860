"""Parties, their leaders and news outlets, hidden so that no verdict can turn on which one is named."""

import re


def _any_of(names: str) -> str:
    """Names are separated by spaces; an underscore stands for a space inside one."""
    spellings = {name.replace("_", " ") for name in names.split()}
    spellings |= {name.upper() for name in spellings}
    return "|".join(sorted(spellings, key=lambda name: (-len(name), name)))


_PARTIES = _any_of(
    "Democrat Democratic Dem Republican GOP DNC RNC Labour Labor_Party Tory Tories Conservative Liberal "
    "Liberal_Democrat Lib_Dem SNP UKIP Reform_UK Green_Party Libertarian"
)
_FIRST_NAMES = _any_of(
    "Donald Donald_J. Joe Joseph Barack Hillary Bill Kamala George George_W. Mike JD Nancy Mitch Chuck "
    "Bernie Mitt John Ted Ron Tim Paul Kevin Hakeem Elizabeth Keir Sir_Keir Rishi Boris Jeremy Theresa "
    "Liz Nigel Kemi Tony Gordon David"
)
_LEADERS = _any_of(
    "Trump Biden Obama Clinton Hillary Harris Bush Pence Vance Pelosi McConnell Schumer Sanders Romney "
    "McCain Cruz DeSantis Walz Ryan McCarthy Jeffries Warren Starmer Sunak Johnson Corbyn Truss Farage "
    "Badenoch Blair Cameron"
)
_OUTLETS = _any_of(
    "Reuters Associated_Press AP AFP BBC BBC_News CNN MSNBC CNBC NBC NBC_News CBS CBS_News ABC ABC_News "
    "Fox Fox_News Fox_News_Digital NPR PBS Politico Bloomberg Axios Vox Variety Al_Jazeera New_York_Times "
    "New_York_Post Washington_Post Washington_Times Wall_Street_Journal Business_Insider Sun-Times "
    "HealthDay WebMD Guardian Daily_Mail Sputnik RT TASS RIA_Novosti Press_TV Infowars Breitbart "
    "Gateway_Pundit Natural_News Onion Babylon_Bee"
)
_NAME = re.compile(
    rf"\b(?=[A-Z])(?:(?P<Party>{_PARTIES})|(?P<Smith>(?:(?:{_FIRST_NAMES}) )?(?:{_LEADERS}))"
    rf"|(?P<Outlet>{_OUTLETS}))[sS]?\b"
)


def mask_names(plain: str) -> str:
    """Normalised text with each such name replaced by Party, Smith or Outlet."""
    return _NAME.sub(lambda match: match.lastgroup or "", plain)
