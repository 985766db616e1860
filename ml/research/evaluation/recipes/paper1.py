"""The networks in Tables 1–4 of Kalra et al. (2023), and some that take the complete one apart."""

from collections.abc import Sequence
from functools import partial

from ml.corpora.story import Story
from ml.research.evaluation.recipe import ANY_CORPUS, Context, Option, Predictor, Recipe
from ml.research.papers.early.design import Design
from ml.support.errors import require_extra

BERT = "google-bert/bert-base-uncased"
DISTILBERT = "distilbert/distilbert-base-uncased"
ROBERTA = "FacebookAI/roberta-base"
XLM_ROBERTA = "FacebookAI/xlm-roberta-base"

CNN = Design("cnn", posts="cnn", profiles=True, attention=True, gru=True)
TRANSFORMER = CNN._replace(content="transformer", posts="transformer")

# Accuracy and F1 in percent. Tables 1 and 4 name no corpus; Table 3 is read with Table 2's headings.
PUBLISHED: dict[str, dict[str, tuple[float, float]]] = {
    "text-cnn": {ANY_CORPUS: (73.3, 67)},
    "sentence-cnn": {ANY_CORPUS: (80.5, 77)},
    "text-roberta": {ANY_CORPUS: (75.4, 73)},
    "sentence-bert": {ANY_CORPUS: (78.7, 76.3)},
    "sentence-distilbert": {ANY_CORPUS: (77.3, 76.2)},
    "sentence-xlm-roberta": {ANY_CORPUS: (75.5, 73.5)},
    "sentence-roberta": {ANY_CORPUS: (81.2, 80.5)},
    "cnn-global": {"politifact": (85.5, 84.33), "gossipcop": (87.2, 86.7)},
    "cnn-complete": {"politifact": (86.18, 85.25), "gossipcop": (88.4, 87.3), ANY_CORPUS: (86.4, 85)},
    "roberta-global": {"politifact": (83.22, 83.56), "gossipcop": (83.22, 83.56)},
    "roberta-complete": {"politifact": (84.12, 82.22), "gossipcop": (84.12, 82.22), ANY_CORPUS: (83.3, 82)},
    "cnn-kmeans": {ANY_CORPUS: (80.2, 69)},
    "cnn-fuzzy": {ANY_CORPUS: (83.6, 84)},
}


def _fit(design: Design, train: Sequence[Story], context: Context) -> Predictor:
    require_extra("train", "The first paper's network")
    from ml.research.papers.early.training import fit

    return fit(design, train, context)


def _options(design: Design, encoder: str) -> dict[str, Option]:
    options: dict[str, Option] = {"epochs": 8}
    if design.content:
        longest = 1000 if design.content == "cnn" else 510
        options |= {"sentences": 100, "words": 46} if design.by_sentence else {"text_words": longest}
    if design.posts:
        options["post_words"] = 22
    if design.clustering:
        options["clusters"] = 4
    if "cnn" in (design.content, design.posts):
        options |= {"glove": "", "embeddings": DISTILBERT}
    if "transformer" in (design.content, design.posts):
        options["encoder"] = encoder
    return options


def _recipe(name: str, summary: str, design: Design, encoder: str = ROBERTA) -> Recipe:
    published = {
        corpus: {"accuracy": accuracy / 100, "f1": f1 / 100}
        for corpus, (accuracy, f1) in PUBLISHED.get(name, {}).items()
    }
    return Recipe(
        f"paper1-{name}",
        summary,
        partial(_fit, design),
        social=design.social,
        options=_options(design, encoder),
        published=published,
        depends_on=("research/papers/early",),
    )


RECIPES = [
    _recipe("text-cnn", "A CNN over the whole text", Design("cnn", by_sentence=False)),
    _recipe("sentence-cnn", "A CNN over each sentence", Design("cnn")),
    _recipe("text-roberta", "RoBERTa over the whole text", Design("transformer", by_sentence=False)),
    _recipe("sentence-bert", "BERT over each sentence", Design("transformer"), BERT),
    _recipe("sentence-distilbert", "DistilBERT over each sentence", Design("transformer"), DISTILBERT),
    _recipe("sentence-xlm-roberta", "XLM-RoBERTa over each sentence", Design("transformer"), XLM_ROBERTA),
    _recipe("sentence-roberta", "RoBERTa over each sentence", Design("transformer")),
    _recipe("cnn-global", "Sentence CNN, with attention over the posts", CNN._replace(gru=False)),
    _recipe("cnn-local", "Sentence CNN, with a GRU over the posts", CNN._replace(attention=False)),
    _recipe("cnn-complete", "Sentence CNN, with attention and a GRU", CNN),
    _recipe("cnn-kmeans", "The complete CNN, with k-means", CNN._replace(clustering="kmeans")),
    _recipe("cnn-fuzzy", "The complete CNN, with fuzzy c-means", CNN._replace(clustering="fuzzy")),
    _recipe("cnn-mahalanobis", "C-means by Mahalanobis distance", CNN._replace(clustering="mahalanobis")),
    _recipe("roberta-global", "Sentence RoBERTa, with attention", TRANSFORMER._replace(gru=False)),
    _recipe("roberta-complete", "Sentence RoBERTa, with attention and a GRU", TRANSFORMER),
    _recipe("posts", "The posts' text alone, through the CNN", CNN._replace(content=None, profiles=False)),
    _recipe("profiles", "The profiles alone", CNN._replace(content=None, posts=None)),
]
