"""The pictures above the table. A click in any of them filters it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.batch.query import Query
from desktop.batch.summary import Summary
from desktop.views.network import NetworkPlot
from desktop.views.plots import Bar, Bars, Plot
from desktop.views.spread import SpreadPlot
from desktop.views.widgets import across, down, frame, label
from desktop.wording import STATUS_NAMES, finding
from ml.schema.display import tone


def _cards(*plots: tuple[Plot, int]) -> QWidget:
    layout = across(spacing=10)
    for plot, share in plots:
        title = label(plot.accessibleName(), "muted", bold=True, wrap=False)
        title.setIndent(4)
        layout.addWidget(frame(down(title, plot, grow=plot, margin=10, spacing=6), "card"), share)
    return frame(layout)


class SummaryView(QWidget):
    picked = Signal(object)  # the changes to the query

    def __init__(self) -> None:
        super().__init__()
        self.verdicts = Bars("Verdicts", "")
        self.grounds = Bars("Why rows are flagged", "No row is flagged")
        self.sites = Bars("Most flagged sites", "No site is flagged")
        self.network, self.spread = NetworkPlot(), SpreadPlot()
        self.overview = _cards((self.verdicts, 5), (self.grounds, 7), (self.sites, 6))
        self.spreading = _cards((self.network, 5), (self.spread, 2))
        self.setLayout(down(self.overview, self.spreading))
        self.show_spreading(False)
        self.verdicts.picked.connect(lambda key: self.picked.emit({"status": key, "ground": None}))
        self.grounds.picked.connect(lambda key: self.picked.emit({"ground": key, "status": None}))
        self.sites.picked.connect(lambda key: self.picked.emit({"site": key}))
        self.spread.picked.connect(self._pick_node)
        self.network.picked.connect(self._pick_node)

    def show_spreading(self, wanted: bool) -> None:
        self.overview.setVisible(not wanted)
        self.spreading.setVisible(wanted)

    def show_summary(self, summary: Summary, query: Query) -> None:
        verdicts = [Bar(s, STATUS_NAMES[s], n, tone(s, None), f"{n:,}") for s, n in summary.statuses.items()]
        grounds = [Bar(g, finding("likely_false", g), n, "bad", f"{n:,}") for g, n in summary.grounds.items()]
        sites = [Bar(site, site, n, "bad", f"{n:,} of {rows:,}") for site, n, rows in summary.flagged_sites]
        self.verdicts.show_bars(verdicts, query.status)
        self.grounds.show_bars(grounds, query.ground)
        self.sites.show_bars(sites, query.site)

    def _pick_node(self, key: str | int | None) -> None:
        account, story = (key, None) if isinstance(key, str) else (None, key)
        self.picked.emit({"account": account, "story": story})
