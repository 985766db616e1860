"""An evaluation as a terminal table and as JSON."""

from collections.abc import Sequence
from math import isnan

import orjson
from rich.box import SIMPLE_HEAD
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ml.research.evaluation.summary import Evaluation, Summary
from ml.support.metrics import METRICS

MAX_DETAILED = 8


def percent(share: float | None) -> str:
    return "–" if share is None or isnan(share) else f"{100 * share:.1f}"


def caption(evaluation: Evaluation) -> str:
    sampled = f", a sample of {evaluation.available:,}" if evaluation.articles < evaluation.available else ""
    return f"{evaluation.articles:,} articles ({evaluation.fake:,} fake){sampled}; seed {evaluation.seed}"


def remarks(result: Summary) -> list[str]:
    options = ", ".join(f"{name}={value}" for name, value in result.options.items() if value != "")
    return [
        f"Split: {result.method}. {result.articles:,} tested; majority rate {percent(result.majority)}%.",
        *([f"Options: {options}."] if options else []),
        *([f"{result.unscored:,} articles got no score, and count as wrong."] if result.unscored else []),
        *result.notes,
    ]


def _details(result: Summary) -> Table:
    numbers = [Column(name, justify="right") for name in ("Articles", "Accuracy", "AUC")]
    table = Table(result.recipe, *numbers, box=SIMPLE_HEAD)
    for part in result.slices:
        table.add_row(Text(part.name), f"{part.articles:,}", percent(part.accuracy), percent(part.auc))
    return table


def render(evaluation: Evaluation) -> Group:
    short = ["Acc.", "95% range", "Prec.", "Recall", "F1", "AUC", "ECE", "Paper"]
    numbers = [Column(name, justify="right", no_wrap=True) for name in short]
    table = Table(Column("Recipe", overflow="fold"), *numbers, box=SIMPLE_HEAD, collapse_padding=True)
    details: list[RenderableType] = []
    for result in evaluation.results:
        accuracy, *others = (percent(result.metrics[name].value) for name in METRICS)
        spread = "–".join(map(percent, result.metrics["accuracy"][1:]))
        paper = percent(result.published.get("accuracy"))
        table.add_row(result.recipe, accuracy, spread, *others, f"{result.ece:.3f}", paper)
        if len(evaluation.results) <= MAX_DETAILED:
            details += [_details(result)] if result.slices else []
            details += [
                Text(f"{result.recipe}: {name}: {value:.4g}") for name, value in result.figures.items()
            ]
    notes = dict.fromkeys(remark for result in evaluation.results for remark in remarks(result))
    heading = Text(f"{evaluation.corpus}: {caption(evaluation)}", style="bold")
    return Group(heading, table, *map(Text, notes), *details)


def to_json(evaluations: Sequence[Evaluation]) -> str:
    return orjson.dumps(
        evaluations,
        default=lambda row: row._asdict(),
        option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY,
    ).decode()
