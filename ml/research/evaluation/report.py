"""One self-contained HTML page: no script, and nothing loaded from elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ml.research.evaluation import charts, table
from ml.research.evaluation.summary import Evaluation, Summary
from ml.research.papers.points import PUBLISHED_TIERS
from ml.support.metrics import METRICS


def _charts(result: Summary) -> list[charts.Chart]:
    curves = {
        "Accuracy by number of posts": result.by_posts,
        "Accuracy by minutes since the first post": result.by_minutes,
    }
    drawn = [charts.accuracy_chart(title, curve) for title, curve in curves.items() if curve]
    return [*drawn, charts.calibration_chart(result.calibration)]


def html_report(evaluations: Sequence[Evaluation]) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        percent=table.percent, caption=table.caption, remarks=table.remarks, charts=_charts
    )
    template = environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    return template.render(
        evaluations=evaluations,
        metrics=METRICS,
        published_tiers=PUBLISHED_TIERS,
        frame=charts,
        max_open=table.MAX_DETAILED,
    )
