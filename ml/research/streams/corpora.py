"""The real parts that a simulated stream is made of."""

from pathlib import Path

from ml.corpora.folder import Corpus
from ml.corpora.story import Story
from ml.research.text_model.examples import GENRE_CORPORA, MAINSTREAM_CORPORA
from ml.research.text_model.out_of_fold import OutOfFoldText
from ml.sites.lists import read_list
from ml.sites.publishers import PUBLISHERS
from ml.sites.ratings import ImportedList, Ratings

LISTS = ("sources/lin2023/domain_pc1.csv", "sources/cred1/cred1_current.csv")
_FALSE_NEWS = (
    "recovery",
    "pleyades",
    "ppn",
    "golbeck",
    "horne2017",
    "climate_feedback",
    "hyperpartisan_2019",
)


def published_ratings(data: Path) -> Ratings:
    lists = [read_list(data / path) for path in LISTS]
    return Ratings([ImportedList(PUBLISHERS[name].title, None, entries) for name, entries, _ in lists])


def unseen_texts(data: Path, out_of_fold: Path) -> tuple[list[Story], OutOfFoldText]:
    """Sound and false texts, and their scores from models that never read their publishers."""
    wanted = [(name, "real") for name in (*MAINSTREAM_CORPORA, *GENRE_CORPORA)]
    wanted += [(name, "fake") for name in _FALSE_NEWS]
    web = [s for name, label in wanted for s in Corpus(data / "web" / name).stories() if s.label == label]
    text = OutOfFoldText(out_of_fold, web)
    return text.covered(web) + Corpus(data / "web-eval-only/eudisinfo").stories(), text
