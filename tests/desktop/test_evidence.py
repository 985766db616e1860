import random

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from desktop.batch.details import LineDetails
from desktop.batch.rows import Entry, finished_row, waiting_row
from desktop.theme import Theme
from desktop.views.detail import DetailView
from desktop.views.evidence import MarkedText, passages
from ml.schema.results import FactCheck, ListRating, NewsReport, ReadySearch, Result, Sentence, Source
from tests.desktop.driver import words


@pytest.mark.parametrize("seed", range(20))
def test_marking_never_changes_the_text(seed):
    pick = random.Random(seed)
    text = "".join(pick.choices("ab 😀<\n", k=80))
    starts = pick.sample(range(80), 4)
    sentences = [Sentence(text=text[start : start + pick.randint(1, 30)], weight=1) for start in starts]
    pieces = list(passages(text, [*sentences, Sentence(text="absent", weight=-1)]))
    assert "".join(piece for piece, _ in pieces) == text
    assert set() < {piece for piece, weight in pieces if weight} <= {sentence.text for sentence in sentences}


def test_the_detail_shows_ratings_fact_checks_and_a_late_sentence(qtbot):
    detail = DetailView()
    qtbot.addWidget(detail)
    Theme("light", detail)
    article = {"url": "https://a.example/story", "text": "Filler. " * 5_000 + "The late claim."}
    result = Result(
        sentences=[Sentence(text="The late claim.", weight=2, technique="doubt")],
        verdict="unclear",
        source=Source(site="a.example", ratings=[ListRating(publisher="A list", date="2026", grade="low")]),
        fact_checks=[FactCheck(id="1", claim="Water is dry", rating="False", publisher="Checkers")],
    )
    row = finished_row(waiting_row(0, article), result)
    detail.show_details(LineDetails(row, Entry(row, article, {}, result)))
    assert "Casts doubt\n“The late claim.”" in words(detail)
    assert "A list (2026): Rated low" in words(detail)
    assert "“Water is dry”\nRelated; it did not affect the verdict · Checkers" in words(detail)
    assert detail.findChildren(MarkedText)[-1].toPlainText().endswith("[…]\nThe late claim.")


def test_coverage_and_searches_are_links_that_open_only_on_a_click(qtbot, monkeypatch):
    opened, detail = [], DetailView()
    monkeypatch.setattr(
        "desktop.views.widgets.QDesktopServices.openUrl", lambda url: opened.append(url.url())
    )
    qtbot.addWidget(detail)
    Theme("light", detail)
    result = Result(
        verdict="no_warning",
        headline="No warning signs",
        language="pt",
        notes=["Read 2 of 9 pages."],
        coverage=[
            NewsReport(
                url="https://wire.example/1", site="wire.example", title="<b>No</b>", stance="disputes"
            ),
            NewsReport(url="file:///etc/hosts", site="odd.example", title="Odd", stance="mentions"),
        ],
        searches=[ReadySearch(claim="O porto fechou", service="A search", url="https://search.example/?q=1")],
    )
    row = finished_row(waiting_row(0, {}), result)
    detail.show_details(LineDetails(row, Entry(row, {}, {}, result)))
    assert all(part in words(detail) for part in ("In Portuguese", "2 of 9", "Disputes it\n<b>No</b>"))
    [headline] = [text for text in detail.findChildren(QLabel) if text.text() == result.headline]
    assert (headline.property("tone"), opened) == ("neutral", [])
    for link in detail.findChildren(QPushButton):
        if link.text().endswith("↗"):
            link.click()
    assert opened == ["https://wire.example/1", "https://search.example/?q=1"]
