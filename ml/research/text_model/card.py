"""The model card, written from what was measured."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template

import numpy as np
from scipy.special import expit

from ml.research.text_model import appended, figures, measuring, probes
from ml.research.text_model.calibrating import PRIOR
from ml.research.text_model.fitting import Fit
from ml.research.text_model.sentences import CLAIM_FILE, TECHNIQUE_FILE, read_sentences
from ml.text.model import TextModel

CARD_FILE = "README.md"
_PROBED_ARTICLES = 150  # of each outside corpus
_NO_TERMS = "no terms stated"
_CREDITS = {
    "allsides": "Baly et al. 2020; Apache-2.0",
    "bbc_2005": "Greene and Cunningham 2006; © BBC",
    "celebrity": f"Pérez-Rosas et al. 2018; {_NO_TERMS}",
    "climate_feedback": f"Scientists' reviews at Climate Feedback, via Jin et al. 2022; {_NO_TERMS}",
    "columns": "A Sri Lankan daily and a technology magazine; publishers' copyright, repository MIT",
    "congress_press": "Press releases of US legislators; repository MIT",
    "factchecks": "PolitiFact's rulings, via LIAR2; Apache-2.0",
    "fakenewsamt": f"Pérez-Rosas et al. 2018; {_NO_TERMS}",
    "fakenewscorpus_sample": "FakeNewsCorpus; Apache-2.0",
    "freshwiki": "Wikipedia, via FreshWiki; CC BY-SA",
    "golbeck": f"Golbeck et al. 2018; {_NO_TERMS}",
    "health_stories": f"FakeHealth, Dai et al. 2020; {_NO_TERMS}",
    "hoax_sites_2017": f"Choudhury 2017; {_NO_TERMS}",
    "horne2017": "Horne and Adali 2017; cite",
    "hyperpartisan_2019": f"Kiesel et al. 2019; {_NO_TERMS}",
    "isot_sample": f"Ahmed et al. 2017; {_NO_TERMS}",
    "lifestyle": "Reviews, deals and games news from three sites' feeds; publishers' copyright",
    "llm_kinit": f"KInIT 2023, arXiv 2311.08838; {_NO_TERMS}",
    "mainstream_2024_2026": "Public scrapes of 33 sites; publishers' copyright",
    "misinfotext_buzzfeed": f"Asr and Taboada 2019; {_NO_TERMS}",
    "misinfotext_snopes": f"Asr and Taboada 2019; {_NO_TERMS}",
    "pleyades": f"An archive of reposts from 116 sites, model-labelled by publisher; {_NO_TERMS}",
    "ppn": "Propagandist Pseudo-News, Faye et al. 2024; CC BY-NC",
    "recovery": "Zhou et al. 2020; CC BY-NC-SA",
    "satire_2021": f"A public scrape of three sites; {_NO_TERMS}",
    "think_tanks": "One institute's analyses; publisher's copyright",
    "un_debate": f"UN General Debate speeches, of states that a model picked; {_NO_TERMS}",
}


def write_card(folder: Path, fit: Fit, data: Path) -> None:
    model, outside = TextModel.load(folder), measuring.outside_stories(data)
    draws = [figures.draw_figures(fit, draw) for draw in range(len(fit.folds))]
    by_corpus = {name: measuring.outside_figures(model, stories) for name, stories in outside.items()}
    probed = [
        (story.title, story.text) for stories in outside.values() for story in stories[:_PROBED_ARTICLES]
    ]
    reasons = (
        measuring.technique_figures(model, read_sentences(data, TECHNIQUE_FILE))
        | measuring.claim_figures(model, read_sentences(data, CLAIM_FILE))
        | (probes.faithfulness(model, probed) if probed else {})
    )
    counts = Counter((story.corpus, story.label) for story in fit.examples.stories)
    card = Template(Path(__file__).with_name("card.md").read_text("utf-8")).substitute(
        name=model.name,
        megabytes=f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e6:.1f}",
        flag=f"{expit(model.flag_threshold):.2f}",
        clear=f"{expit(model.clear_threshold):.2f}",
        prior=f"{PRIOR:.0%}",
        draws=len(draws),
        unseen=_table(
            ["", "Mean (range)"], ([name, _spread([draw[name] for draw in draws])] for name in draws[0])
        ),
        sites=_table(["Site", "Articles", "With a banner, %"], figures.site_banners(fit)),
        appended=_table(
            ["Sound writing", "Flagged alone, %", "With a rant, %"], appended.appended_figures(fit)
        ),
        satire=_table(
            ["Corpus", "Articles", "Called satire, %", "With a banner, %", "The same, corpus unseen, %"],
            figures.unseen_satire(fit),
        ),
        outside=_table(
            ["Corpus", *next(iter(by_corpus.values()), {})],
            ([name, *own.values()] for name, own in by_corpus.items()),
        ),
        copying=_table(["Edit", "Verdicts changed, %", "Flags kept, %"], probes.steadiness(model, probed)),
        reasons=_table(["", "Result"], reasons.items()),
        data=_table(
            ["Corpus", "Fake", "Real", "Satire", "Origin and terms"],
            (
                [
                    name,
                    *(counts[name, label] for label in ("fake", "real", "satire")),
                    _CREDITS.get(name, "Not recorded"),
                ]
                for name in sorted({corpus for corpus, _ in counts})
            ),
        ),
    )
    (folder / CARD_FILE).write_text(card, "utf-8", newline="\n")


def _spread(values: Sequence[float]) -> str:
    return f"{_cell(np.mean(values))} ({_cell(min(values))}–{_cell(max(values))})"


def _cell(value: object) -> str:
    return f"{round(value, 4):.3g}" if isinstance(value, float) else str(value)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(
        "| " + " | ".join(map(_cell, row)) + " |" for row in [header, ["---"] * len(header), *rows]
    )
