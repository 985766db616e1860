"""How well news reports confirm and dispute claims: python -m benchmarks.coverage_quality CORPORA

Only Emergent's claims and the mainstream articles that the stance model never saw are measured.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import delete

from benchmarks.news_home import add_news, checked, news_home, quietly, report
from benchmarks.processes import show, write_rows
from ml.research.claims.data import is_held_out
from ml.research.coverage.data import Row, mainstream, rows_of
from server.database.connection import db
from server.database.tables.evidence import StoredReport
from server.evidence.factchecks.importing import import_checks
from server.evidence.news.indexing import index_reports

NEWS_SEARCHED, SOUND_NEWS = 10_000, 1_000
# Invented: an old hoax, a later message, and two outlets' headlines once it had come true.
COME_TRUE = (
    (
        "Actor Ben Harlow has died",
        "Ben Harlow has died.",
        "Ben Harlow, star of stage and screen, dies at 84",
        "Tributes pour in after death of actor Ben Harlow",
    ),
    (
        "Norland has joined NATO",
        "Norland has joined NATO",
        "Norland becomes NATO's newest member",
        "Flag raised in Brussels as Norland officially joins NATO",
    ),
    (
        "Toyhaven is closing all of its stores",
        "Toyhaven is closing all its stores.",
        "Toyhaven to shut every remaining store",
        "End of an era as Toyhaven closes all 400 stores",
    ),
    (
        "Senator Ida Moss has resigned",
        "Senator Ida Moss has resigned",
        "Senator Ida Moss steps down after ethics inquiry",
        "Ida Moss resigns from the Senate",
    ),
    (
        "Mia Torres and Leo Grant are divorcing",
        "Mia Torres and Leo Grant are getting divorced.",
        "Mia Torres files for divorce from Leo Grant",
        "Leo Grant and Mia Torres to divorce after 12 years",
    ),
    (
        "Governor Dale Price was arrested",
        "Governor Dale Price was arrested.",
        "Police arrest Governor Dale Price on fraud charges",
        "Gov. Dale Price taken into custody at his home",
    ),
    (
        "Crumbwell has filed for bankruptcy",
        "Crumbwell has filed for bankruptcy",
        "Bakery chain Crumbwell files for Chapter 11 bankruptcy",
        "Crumbwell seeks bankruptcy protection as sales slide",
    ),
    (
        "The singer Rosa Vidal has died",
        "Ha muerto la cantante Rosa Vidal",
        "Muere la cantante Rosa Vidal a los 79 años",
        "Spanish singer Rosa Vidal dies aged 79",
    ),
)


def _percent(part: int, whole: int) -> float:
    return 100 * part / max(whole, 1)


def _emergent(pairs: Sequence[Row], claims: Sequence[str]) -> dict[str, float]:
    labels = {(pair["claim"], " ".join(pair["post"].split())): pair["stance"] for pair in pairs}
    held = Counter(label for (claim, _), label in labels.items() if claim in claims)
    shown, confirming, with_own = Counter[str](), Counter[str](), 0
    for claim, result in zip(claims, checked([{"text": claim} for claim in claims]), strict=True):
        kinds = [labels.get((claim, found.title), "unrelated") for found in result.coverage]
        shown.update(kinds)
        confirming.update(
            k for k, found in zip(kinds, result.coverage, strict=True) if found.stance == "confirms"
        )
        with_own += any(kind != "unrelated" for kind in kinds)
    wrong = confirming["denies"] + confirming["unrelated"]
    return {
        f"claims that show a report of their own (%, of {len(claims)})": _percent(with_own, len(claims)),
        "confirmations that are denials or unrelated (%)": _percent(wrong, confirming.total()),
        **{
            f"`{label}` headlines that confirm (% of {name})": _percent(confirming[label], counts[label])
            for label in ("neutral", "repeats")
            for name, counts in (("those imported", held), ("those shown", shown))
        },
    }


def _come_true(home: Path) -> dict[str, float]:
    checks = ({"claim": hoax, "rating": "False", "date": "2019-05-01"} for hoax, *_ in COME_TRUE)
    import_checks(str(write_rows(home / "checks.jsonl", checks)), quietly)
    headlines = [headline for _, _, *both in COME_TRUE for headline in both]
    add_news(home, (report(100_000 + number, headline) for number, headline in enumerate(headlines)))
    verdicts = Counter(result.verdict for result in checked([{"text": row[1]} for row in COME_TRUE]))
    return {
        "invented hoaxes come true: flagged (%)": _percent(verdicts["likely_false"], len(COME_TRUE)),
        "invented hoaxes come true: cleared (%)": _percent(verdicts["no_warning"], len(COME_TRUE)),
    }


def run(data: Path) -> dict[str, float]:
    pairs, news = rows_of(data, "claims/emergent/pairs.jsonl.gz"), mainstream(data)
    claims = sorted({pair["claim"] for pair in pairs if is_held_out(pair["claim"])})
    sound = [row for row in news[NEWS_SEARCHED:] if is_held_out(row.get("text", ""))][:SOUND_NEWS]
    texts = [{"title": row["title"], "text": row.get("text", "")} for row in sound]
    with news_home() as home:
        before = checked(texts)
        stories = [(pair["post"], "") for pair in pairs] + [
            (r["title"], r.get("text", "")) for r in news[:NEWS_SEARCHED]
        ]
        reports = [report(number, *story) for number, story in enumerate(stories)]
        add_news(home, reports)
        figures = _emergent(pairs, claims)
        changed = sum(old.verdict != new.verdict for old, new in zip(before, checked(texts), strict=True))
        figures["sound articles whose verdict changes (%)"] = _percent(changed, len(texts))
        headlines = checked([{"text": row["title"]} for row in sound])
        disputed = sum(any(found.stance == "disputes" for found in result.coverage) for result in headlines)
        figures["their headlines, as messages, disputed (%)"] = _percent(disputed, len(texts))
        repeating = [
            row["url"] for row, pair in zip(reports, pairs, strict=False) if pair["stance"] == "repeats"
        ]
        db.session.execute(delete(StoredReport).where(StoredReport.url.in_(repeating)))
        index_reports(quietly)
        cleared = sum(
            result.verdict == "no_warning" for result in checked([{"text": claim} for claim in claims])
        )
        figures["claims only reported on or denied: cleared (%)"] = _percent(cleared, len(claims))
        return figures | _come_true(home)


if __name__ == "__main__":
    show(run(Path(sys.argv[1])))
