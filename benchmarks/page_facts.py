"""How often each plain fact about a page is stated of real pages and addresses.

python -m benchmarks.page_facts DATA
"""

import sys
from pathlib import Path

from benchmarks.pages import load
from ml.corpora.folder import Corpus
from ml.inputs.urls import host_of, valid_url
from ml.research.streams.corpora import published_ratings
from ml.sites.lookalikes import Lookalikes, well_rated
from ml.sites.ratings import Ratings
from ml.verdict.signals.citations import mostly_low_rated
from server.checking.page_facts import citations


def imitations(hosts: set[str], outlets: list[str]) -> list[str]:
    """Each well-rated site is tried as if no list knew it, in the fifth that is left out."""
    found = set()
    for fold in range(5):
        left_out = set(outlets[fold::5])
        lookalikes = Lookalikes(outlet for outlet in outlets if outlet not in left_out)
        found |= {f"{i.host} ~ {i.outlet}" for host in hosts if (i := lookalikes.imitation(host))}
    return sorted(found)


def _listed(ratings: Ratings, *grades: str) -> set[str]:
    keys = (key for rated in ratings.lists for key in rated.entries if valid_url(key))
    return {host_of(key) for key in keys if ratings.rate(key).grade in grades}


def main(data: Path) -> None:
    ratings = published_ratings(data)
    pages = [reading.page for reading in load(data)]
    folders = filter(Corpus.is_corpus, [*data.iterdir(), *(data / "web").iterdir()])
    rows = (row for folder in folders for row in Corpus(folder).articles() if row.label == "real")
    links = {*(row.url for row in rows), *(link for page in pages for link in (page.url, *page.cited))}
    groups = {
        "sites rated high or mixed": _listed(ratings, "high", "mixed"),
        "hosts of real stories, saved pages and their links": {
            host_of(u) for u in links if u and valid_url(u)
        },
        "sites rated low": _listed(ratings, "low"),
    }
    for name, hosts in groups.items():
        found = imitations(hosts, well_rated(ratings))
        print(f"imitations among {len(hosts):,} {name}: {len(found)}", *found, sep="\n    ")
    read = [page for page in pages if page.text]
    cited = (citations(page, None, ratings) for page in read)
    citing_low = sum(mostly_low_rated(found) for found in cited if found)
    print(f"of {len(read)} articles, citing mostly low-rated sites: {citing_low}")
    print(f"of {len(read)} articles, with a declared date: {sum(bool(page.published) for page in read)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
