"""How often other people's words get a sound story flagged, on pages that the shipped model never read.

python -m benchmarks.appended_text DATA

The stories and the rants are real, and the pages that join them are invented. The model card has the same
measurement with every publisher unseen.
"""

import random
import sys
from html import escape
from pathlib import Path
from statistics import mean

from benchmarks.processes import show
from ml.corpora.story import Story
from ml.research.text_model.mix import read_stories
from ml.text.model import TextModel
from server.reading.markup import read_html

CORPORA = ("web-eval-only/eudisinfo", "politifact")
_SHORTEST_CHARS, _STORY_CHARS, _RANT_CHARS = 1_000, 12_000, 3_000
_LAYOUTS = {
    "comments in table rows": ("<hr><table>{}</table>", "<tr><td>A guest</td></tr><tr><td>{}</td></tr>"),
    "quoted letters": ("{}", "<blockquote>{}</blockquote>"),
    "plain paragraphs": ("{}", "<p>{}</p>"),
}


def run(data: Path) -> dict[str, float]:
    model, chance = TextModel.load(), random.Random(0)

    def flagged(story: Story, after: str = "") -> bool:
        body = _each_line("<p>{}</p>", story.text[:_STORY_CHARS])
        page = read_html(f"<div><h1>{escape(story.title)}</h1>{body}{after}</div>", None)
        [score] = model.score([(page.title, page.text)], explain=False)
        return not page.reason and score.log_odds > model.flag_threshold and not score.satire

    whole = [s for name in CORPORA for s in read_stories(data / name) if len(s.text) > _SHORTEST_CHARS]
    sound, false = ([s for s in whole if s.label == label and s.title] for label in ("real", "fake"))
    rants = [story.text[:_RANT_CHARS] for story in false if flagged(story)]
    figures = {
        "false stories flagged (%)": 100 * len(rants) / len(false),
        "sound stories flagged alone (%)": 100 * mean(map(flagged, sound)),
    }
    for name, (box, line) in _LAYOUTS.items():
        flags = (flagged(story, box.format(_each_line(line, chance.choice(rants)))) for story in sound)
        figures[f"sound stories flagged with {name} (%)"] = 100 * mean(flags)
    return figures


def _each_line(template: str, text: str) -> str:
    return "".join(template.format(escape(line)) for line in text.splitlines() if line.strip())


if __name__ == "__main__":
    show(run(Path(sys.argv[1])))
