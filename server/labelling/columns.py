"""Which columns of a sheet hold the labels and the stories' links. It never guesses."""

import re
from itertools import combinations

from ml.accounts.shares import is_fact_check
from ml.inputs.tables import Table, header_key
from ml.inputs.tables.columns import holds_stories, link_columns, named_columns
from ml.inputs.tables.links import links_in, mostly_links
from ml.inputs.tables.names import header_words, listed
from ml.inputs.urls import is_platform, site_of, valid_url
from ml.schema.values import Label
from ml.support.errors import InputError

_WORDS: dict[Label, str] = {
    "fake": "fake, false, fake news, false news, mostly false, pants on fire, hoax, "
    "fabricated, misleading, untrue, not true, incorrect, misinformation, disinformation",
    "real": "real, true, real news, mostly true, genuine, accurate, correct, legit, legitimate",
    "satire": "satire, satirical, parody",
}
_LABELS = {word: label for label, words in _WORDS.items() for word in words.split(", ")}

# Best first. Under a header such as "Fake?", TRUE would mean the opposite, so no other header is guessed.
LABEL_HEADERS = ("label", "labels", "rating", "ruling", "veracity", "class", "verdict", "status")
_ENDS_A_LABEL_HEADER = re.compile(
    r"(?:label|rating|ruling|veracity|verdict|assessment|conclusion|classification|finding|judge?ment)s?$"
    r"|^(?:true (?:or )?false|real (?:or )?fake|fake (?:or )?real)$|check result$"
    r"|^(?:our |final |editor s )?(?:result|decision|outcome|call)$|^(?:verdict|rating) given$"
)
_NOT_THE_DESKS_LABEL = re.compile(
    r"\b(?:site|source|outlet|model|predicted|factlight|ai|reader|user|old|previous|initial|has|needs?|wrong)\b"
)
_ABOUT_OUR_CHECK = re.compile(
    r"\b(?:fact ?checks?|debunk\w*|rebuttal|our|evidence|proof)\b|^(?:check|review) "
    r"|^(?:verdict|rating|ruling|label)$"
)
_SIDE_COLUMN = re.compile(
    r"\b(?:notes?|comments?|image|photo|screenshot|thumbnail|author|account|profile|id)\b"
)
_ARCHIVE_COLUMN = re.compile(r"archiv|wayback|\bperma\b")
_NAMES_A_SOURCE = re.compile(r"\b(?:url|link|source|origin\w*|where|seen|appearance)s?\b")
_NAMES_AN_ORIGIN = re.compile(r"\b(?:claim|source|origin|where|seen|appear|post|story)")
_NAMES_THE_STORY = re.compile(r"story (?:url|link)s?")


def parse_label(cell: str) -> Label | None:
    return _LABELS.get(" ".join(re.findall(r"[^\W_]+|\?", cell.casefold())))


def named_column(table: Table, name: str) -> str:
    """The column that the user asked for; the links behind its words, if it has them."""
    for key in (header_key(f"the links behind {name}"), header_key(name)):
        if found := [column for column in table.header if header_key(column) == key]:
            return found[0]
    raise InputError(f'{table.name} has no column "{name[:80]}"; its columns are {listed(table.header)}.')


def holds_labels(table: Table) -> bool:
    """Whether a sheet has a label beside a link or a text, which a cover or a key to the labels has not."""
    labelled = [cells for cells in table.sample if any(map(parse_label, cells))]
    has_links = any(links_in(cell) for cells in labelled for cell in cells)
    return has_links or bool(labelled and named_columns(table.header).text)


def _header_text(name: str) -> str:
    return " ".join(header_words(name))


def label_column(table: Table) -> str:
    keys = {header_key(name): name for name in reversed(table.header)}
    if "probability" in keys:  # Factlight's own export, and a model must not teach itself
        keys.pop("verdict", None)
    usual = [keys[key] for key in LABEL_HEADERS if key in keys]
    worded = [name for name in keys.values() if name not in usual and _heads_labels(name)]
    unnamed = [name for place, name in enumerate(table.header, 1) if name == f"column {place}"]
    labels = {name: [*map(parse_label, table.column(name))] for name in usual + worded + unnamed}
    filled = [name for name in usual + worded if any(labels[name])]
    filled = filled or usual[:1] or [name for name in unnamed if any(labels[name])]
    if not filled:
        raise InputError(
            f"{table.name} has no column of labels; its columns are {listed(table.header)}. "
            'Head one "label", and write false, true or satire.'
        )
    for pair in combinations(filled, 2) if header_key(filled[0]) != "label" else ():
        if any(
            one and other and one != other for one, other in zip(*map(labels.__getitem__, pair), strict=True)
        ):
            raise InputError(
                f"{table.name} has labels that differ in two columns ({listed(pair)}). "
                'Head the right one "label".'
            )
    return filled[0]


def _heads_labels(name: str) -> bool:
    said = _header_text(name)
    return (
        "?" not in name and bool(_ENDS_A_LABEL_HEADER.search(said)) and not _NOT_THE_DESKS_LABEL.search(said)
    )


def story_column(table: Table) -> str | None:
    """A desk's log also links to its own fact-checks, and a label on those would accuse the desk."""
    named = link_columns(table)
    linking = named + [n for n in table.header if n not in named and _has_links(table, n)]
    if marked := [name for name in linking if _NAMES_THE_STORY.fullmatch(_header_text(name))]:
        return marked[0]
    checks = [name for name in linking if _holds_checks(table, name)]
    if len(linking) == 1 and _lists_own_checks(table, linking[0]):
        checks = linking
    others = [name for name in linking if name not in checks]
    stories = [
        name for name in others if holds_stories(table, name) and not _SIDE_COLUMN.search(_header_text(name))
    ]
    # Columns that hold the same links are one.
    stories = list({tuple(table.column(name)): name for name in reversed(stories)}.values())[::-1]
    originals = [name for name in stories if not _ARCHIVE_COLUMN.search(_header_text(name))]
    if len(originals) == 1 and all(_may_hold_archived_copies(table, name, originals[0]) for name in stories):
        return originals[0]
    if len(stories) > 1:
        raise InputError(
            f"{table.name} has links in several columns ({listed(stories)}). "
            'Head the one that the labels are about "Story link", or name it with --link-column.'
        )
    chosen = stories or [name for name in named if name in others]
    if checks and not chosen:
        raise InputError(
            f"The only links in {table.name} seem to be fact-checks ({listed(checks)}), and a label "
            'belongs on the story that was checked. Head the column of those stories "Story link".'
        )
    return chosen[0] if chosen else None


def _links(table: Table, name: str) -> list[str]:
    return [link for cell in table.column(name) for link in links_in(cell) if valid_url(link)]


def _has_links(table: Table, name: str) -> bool:
    """A column of sources may say "WhatsApp" more often than it gives a link."""
    return mostly_links(table.column(name)) or bool(
        _NAMES_A_SOURCE.search(_header_text(name)) and _links(table, name)
    )


def _holds_checks(table: Table, name: str) -> bool:
    links = _links(table, name)
    said = _header_text(name).removeprefix("the links behind ")
    return bool(_ABOUT_OUR_CHECK.search(said)) or 2 * sum(map(is_fact_check, links)) > len(links)


def _lists_own_checks(table: Table, name: str) -> bool:
    """A list of claims whose links all lead to one site is that site's index of its fact-checks."""
    sites = [site_of(link) for link in _links(table, name)]
    lists_claims = any(_header_text(header).startswith("claim") for header in table.header)
    is_one_site = len(sites) > 1 and len(set(sites)) == 1 and not is_platform(sites[0])
    return lists_claims and is_one_site and not _NAMES_AN_ORIGIN.search(_header_text(name))


def _may_hold_archived_copies(table: Table, copies: str, originals: str) -> bool:
    """Links that all lie on one site may be the desk's own, beside archived copies of the stories."""
    sites = {site_of(link) for link in _links(table, originals)}
    return len(sites) > 1 or not sites.isdisjoint(map(site_of, _links(table, copies)))
