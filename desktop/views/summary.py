"""The whole batch at a glance."""

from PySide6.QtWidgets import QWidget

from desktop.batch.query import Query, Summary, bin_name
from desktop.batch.rows import STATUS_NAMES
from desktop.colours import tone
from desktop.views.plots import Bar, Bars, Histogram
from desktop.views.widgets import across, down, frame, label


class SummaryView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdicts = Bars("Verdicts", "")
        self.probabilities = Histogram("Probability of being false", "Nothing is scored yet")
        self.sites = Bars("Most flagged sites", "No site is flagged")
        layout = across(spacing=10)
        for plot in (self.verdicts, self.probabilities, self.sites):
            title = label(plot.accessibleName(), "muted", bold=True, wrap=False)
            title.setIndent(4)
            layout.addWidget(frame(down(title, plot, grow=plot, margin=10, spacing=6), "card"), 1)
        self.setLayout(layout)

    def show_summary(self, summary: Summary, query: Query) -> None:
        verdicts = [Bar(s, STATUS_NAMES[s], n, tone(s), f"{n:,}") for s, n in summary.statuses.items()]
        bins = [Bar(index, bin_name(index), n, "accent", f"{n:,}") for index, n in enumerate(summary.bins)]
        sites = [Bar(site, site, n, "bad", f"{n:,} of {rows:,}") for site, n, rows in summary.flagged_sites]
        self.verdicts.show_bars(verdicts, query.status)
        self.probabilities.show_bars(bins, query.bin)
        self.sites.show_bars(sites, query.site)
