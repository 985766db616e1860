"""The model card, written from what was measured."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import Template

import numpy as np

from ml.evidence import Story
from ml.text.model import TextModel
from ml.text.training import figures
from ml.text.training.figures import Figures
from ml.text.training.fitting import Fit

CARD_FILE = "README.md"
_NO_TERMS = "no terms stated"
_CREDITS = {
    "allsides": "Baly et al. 2020; Apache-2.0",
    "bbc_2005": "Greene and Cunningham 2006; © BBC",
    "celebrity": f"Pérez-Rosas et al. 2018; {_NO_TERMS}",
    "fakenewsamt": f"Pérez-Rosas et al. 2018; {_NO_TERMS}",
    "fakenewscorpus_sample": "FakeNewsCorpus; Apache-2.0",
    "golbeck": f"Golbeck et al. 2018; {_NO_TERMS}",
    "health_stories": f"FakeHealth, Dai et al. 2020; {_NO_TERMS}",
    "hoax_sites_2017": f"Choudhury 2017; {_NO_TERMS}",
    "horne2017": "Horne and Adali 2017; cite",
    "isot_sample": f"Ahmed et al. 2017; {_NO_TERMS}",
    "llm_kinit": f"KInIT 2023, arXiv 2311.08838; {_NO_TERMS}",
    "mainstream_2024_2026": "Public scrapes of 33 sites; publishers' copyright",
    "misinfotext_buzzfeed": f"Asr and Taboada 2019; {_NO_TERMS}",
    "misinfotext_snopes": f"Asr and Taboada 2019; {_NO_TERMS}",
    "recovery": "Zhou et al. 2020; CC BY-NC-SA",
    "satire_2021": f"A public scrape of three sites; {_NO_TERMS}",
}


def write_card(
    folder: Path, fit: Fit, stories: Sequence[Story], outside: Mapping[str, Figures], probes: Figures
) -> None:
    model = TextModel.load(folder)
    models = {
        "This model": [figures.draw_figures(fit, draw, fit.calibration) for draw in fit.draws],
        "Its n-grams alone": [
            figures.draw_figures(fit, draw, figures.ngrams_alone(fit)) for draw in fit.draws
        ],
        "Plain TF-IDF": figures.tfidf_figures(fit, stories),
    }
    counts = Counter((story.corpus, story.label) for story in stories)
    sites = sorted(figures.site_false_alarms(fit).items(), key=lambda site: -site[1][1])
    card = Template(Path(__file__).with_name("card.md").read_text("utf-8")).substitute(
        name=model.name,
        megabytes=f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e6:.1f}",
        flag=f"{figures.probability(np.array(model.flag_threshold)):.2f}",
        clear=f"{figures.probability(np.array(model.clear_threshold)):.2f}",
        prior=f"{figures.percent(fit.facts.fake[fit.facts.news]):.0f}",
        draws=len(fit.draws),
        data=_table(
            ["Corpus", "Fake", "Real", "Satire", "Origin and terms"],
            (
                [
                    name,
                    *(counts[name, label] for label in ("fake", "real", "satire")),
                    _CREDITS.get(name, "Not recorded"),
                ]
                for name in sorted({story.corpus for story in stories})
            ),
        ),
        unseen=_table(
            ["", *models],
            (
                [name, *(_spread(name, draws) for draws in models.values())]
                for name in models["This model"][0]
            ),
        ),
        sites=_table(["Site", "Articles", "Flagged, %"], ([name, *row] for name, row in sites)),
        satire=_table(
            ["Corpus", "Articles", "Called satire, %", "Satire or flagged, %", "The same, corpus unseen, %"],
            ([name, *row] for name, row in figures.unseen_satire(fit).items()),
        ),
        outside=_table(
            ["Corpus", *next(iter(outside.values()), {})],
            ([name, *own.values()] for name, own in outside.items()),
        ),
        probes=_table(["", "Result"], probes.items()),
    )
    (folder / CARD_FILE).write_text(card, "utf-8", newline="\n")


def _spread(name: str, draws: Sequence[Figures]) -> str:
    values = [draw[name] for draw in draws if name in draw]
    return f"{_cell(np.mean(values))} ({_cell(min(values))}–{_cell(max(values))})" if values else ""


def _cell(value: object) -> str:
    return f"{round(value, 4):.3g}" if isinstance(value, float) else str(value)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(
        "| " + " | ".join(map(_cell, row)) + " |" for row in [header, ["---"] * len(header), *rows]
    )
