"""The geometry of the report's line charts, which its template draws as SVG."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from ml.research.evaluation.summary import Point
from ml.support.metrics import Bin

LEFT, RIGHT, TOP, BOTTOM = 40, 280, 12, 172


class Chart(NamedTuple):
    title: str
    points: list[tuple[float, float, str]]  # x, y and a tooltip
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    diagonal: bool = False


def _x(share: float) -> float:
    return round(LEFT + share * (RIGHT - LEFT), 1)


def _y(share: float) -> float:
    return round(BOTTOM - share * (BOTTOM - TOP), 1)


def accuracy_chart(title: str, curve: Sequence[Point]) -> Chart:
    """The points are evenly spaced, since minutes run from five to a day."""
    low = min(floor(10 * min(point.accuracy for point in curve)), 9) / 10
    high = max(ceil(10 * max(point.accuracy for point in curve)) / 10, low + 0.1)
    placed = [(_x(index / max(len(curve) - 1, 1)), point) for index, point in enumerate(curve)]
    return Chart(
        title,
        [(x, _y((p.accuracy - low) / (high - low)), f"{p.at}: {p.accuracy:.1%}") for x, p in placed],
        [(x, str(point.at)) for x, point in placed],
        [(_y(share), f"{low + share * (high - low):.0%}") for share in (0, 0.5, 1)],
    )


def calibration_chart(bins: Sequence[Bin]) -> Chart:
    return Chart(
        "Share that is fake, by predicted probability",
        [(_x(b.predicted), _y(b.observed), f"{b.articles:,} articles: {b.observed:.0%} fake") for b in bins],
        [(_x(share), f"{share:g}") for share in (0, 0.25, 0.5, 0.75, 1)],
        [(_y(share), f"{share:.0%}") for share in (0, 0.5, 1)],
        diagonal=True,
    )
