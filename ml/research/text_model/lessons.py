"""What each classifier learns from: which articles, which of them are its positives, and what counts more."""

from dataclasses import dataclass

import numpy as np

from ml.research.text_model.examples import GENRE_CORPORA, Examples, Rows

# Sober in style, unlike the hoaxes and rants that make up the rest of the false news.
_SOBER_CORPORA = ("ppn", "pleyades", "llm_kinit")
_STATE_MEDIA = ("rt.com", "sputniknews.com", "presstv.com", "theduran.com")


@dataclass(frozen=True, slots=True)
class Lesson:
    rows: Rows
    positive: Rows
    boosts: dict[str, float]
    with_quotations: bool = False  # sound articles are also read as their quotations alone


def trusted(examples: Examples) -> Rows:
    """False news and sound writing, less true claims on partisan sites and faulty ones in the mainstream."""
    doubtful = examples.real & examples.of("misinfotext_buzzfeed", "misinfotext_snopes")
    doubtful |= examples.fake & examples.of("climate_feedback")
    return np.asarray(examples.news & ~doubtful)


def lessons(examples: Examples) -> list[Lesson]:
    """One for each column of raw scores, in the order that `Calibration` reads them."""
    fake, satire, news = examples.fake, examples.satire, trusted(examples)
    sober = fake & (examples.of(*_SOBER_CORPORA) | np.isin(examples.publisher, _STATE_MEDIA))
    parody = fake & examples.of("hoax_sites_2017")
    gossip = examples.real & examples.of("celebrity")  # with its false half, true gossip is flagged too
    genres = dict.fromkeys(GENRE_CORPORA, 5.0)
    # In `recovery` both labels cover the same topics in the same weeks, so only the writing tells them apart.
    # `pleyades` has so many small sites that it would outweigh all the others.
    return [
        Lesson(news, fake, genres | {"recovery": 8, "ppn": 3, "llm_kinit": 3, "pleyades": 0.3}, True),
        Lesson(news & ~sober | gossip, fake, genres | {"recovery": 2}),
        Lesson(~parody, satire, dict.fromkeys(GENRE_CORPORA, 2.0)),
        Lesson(~parody & ~examples.real, satire, {}),
    ]
