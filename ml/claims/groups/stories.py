"""Rows are one story when they share a link, copy one text, or make the same claim."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from scipy.cluster.hierarchy import DisjointSet

from ml.claims.groups.claims import same_claims
from ml.claims.groups.neighbours import dot_products, incidence, nearest_pairs
from ml.claims.groups.sketches import Sketch
from ml.claims.models.runtime import Models
from ml.claims.words import plain, terms

_FEWEST_TERMS = 3  # "Latest news" makes no claim
_SHARED_MARKS = 0.4
_NEIGHBOURS = 4


def group_names(
    sketches: Sequence[Sketch], models: Models | None, progress: Callable[[float], None] = lambda done: None
) -> list[str | None]:
    """Named g1, g2 and so on, in the order of each story's first row. A row that stands alone has none."""
    stories = DisjointSet(range(len(sketches)))
    by_claim = _alike(
        plain(row.claim) if len(set(terms(row.claim))) >= _FEWEST_TERMS else None for row in sketches
    )
    claims = [sketches[rows[0]].claim for rows in by_claim]
    near = ([by_claim[place][0] for place in group] for group in same_claims(claims, models, progress))
    for first, *others in (*_alike(row.page for row in sketches), *by_claim, *_copies(sketches), *near):
        for other in others:
            stories.merge(first, other)
    roots = [stories[row] for row in range(len(sketches))]
    shared = (root for root, size in Counter(roots).items() if size > 1)
    names = {root: f"g{number}" for number, root in enumerate(shared, 1)}
    return [names.get(root) for root in roots]


def _alike(keys: Iterable[str | None]) -> list[list[int]]:
    """In the keys' order, so that the order of the rows changes no group."""
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        if key:
            rows[key].append(row)
    return [rows[key] for key in sorted(rows)]


def _copies(sketches: Sequence[Sketch]) -> Iterator[list[int]]:
    marks = incidence([row.marks for row in sketches])
    pairs = nearest_pairs(marks, _NEIGHBOURS)
    for pair, shared in zip(pairs.tolist(), dot_products(marks, pairs).tolist(), strict=True):
        one, other = sketches[pair[0]], sketches[pair[1]]
        if shared >= _SHARED_MARKS * len(one.marks) and not _may_share_a_footer(one, other):
            yield pair


def _may_share_a_footer(one: Sketch, other: Sketch) -> bool:
    """Two pages of one site, under unlike headlines."""
    if not one.site or one.site != other.site:
        return False
    ours, theirs = set(terms(one.claim)), set(terms(other.claim))
    return 2 * len(ours & theirs) < min(len(ours), len(theirs))
