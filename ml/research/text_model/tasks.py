"""What each classifier learns from: which articles, which of them are its positives, and what counts more."""

from dataclasses import dataclass, replace

import numpy as np

from ml.research.text_model.examples import GENRE_CORPORA, Examples, Rows
from ml.text.ngrams import OPENING, WHOLE, Places

# Sober in style, unlike the hoaxes and rants that make up the rest of the false news.
_SOBER_CORPORA = ("ppn", "pleyades", "llm_kinit")
_STATE_MEDIA = ("rt.com", "sputniknews.com", "presstv.com", "theduran.com")
_PASSAGES, _MOST_PASSAGES = 2, 8


@dataclass(frozen=True, slots=True)
class Task:
    rows: Rows
    positive: Rows
    boosts: dict[str, float]
    with_quotations: bool = False  # sound articles are also read as their quotations alone
    part: int = WHOLE  # of each article
    passages: Places | int = 0  # how many later passages of each article are examples too


def trusted(examples: Examples) -> Rows:
    """False news and sound writing, less true claims on partisan sites and faulty ones in the mainstream."""
    doubtful = examples.real & examples.of("misinfotext_buzzfeed", "misinfotext_snopes")
    doubtful |= examples.fake & examples.of("climate_feedback")
    return np.asarray(examples.news & ~doubtful)


def tasks(examples: Examples) -> list[Task]:
    """One for each column of raw scores, in the order that `Calibration` reads them."""
    fake, satire, news = examples.fake, examples.satire, trusted(examples)
    sober = fake & (examples.of(*_SOBER_CORPORA) | np.isin(examples.publisher, _STATE_MEDIA))
    parody = fake & examples.of("hoax_sites_2017")
    gossip = examples.real & examples.of("celebrity")  # with its false half, true gossip is flagged too
    genres = dict.fromkeys(GENRE_CORPORA, 5.0)
    # Formal writing is scarce, and its talk of rights and tyranny is otherwise found only in rants.
    formal = _MOST_PASSAGES * examples.of("un_debate", "freshwiki")
    hoaxes = Task(news & ~sober | gossip, fake, genres | {"recovery": 2}, True, passages=formal)
    # In `recovery` both labels cover the same topics in the same weeks, so only the writing tells them apart.
    # `pleyades` has so many small sites that it would outweigh all the others.
    return [
        Task(news, fake, genres | {"recovery": 8, "ppn": 3, "llm_kinit": 3, "pleyades": 0.3}, True),
        hoaxes,
        replace(hoaxes, part=OPENING, passages=np.maximum(formal, _PASSAGES * examples.news)),
        Task(~parody, satire, dict.fromkeys(GENRE_CORPORA, 2.0)),
        Task(~parody & ~examples.real, satire, {}),
    ]
