"""Lists of accounts as people write them, and their records as a table."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from desktop.batch.sharers import Spreader
from ml.inputs.tables import header_key, read_table, write_table
from ml.schema.results import AccountEvidence, AccountResult

MAX_ACCOUNTS = 100_000
_NAMES = ("handle", "account", "username", "screen name", "user", "profile", "profile url", "author", "url")
_HEADERS = [name + ending for name in _NAMES for ending in ("", "s")]
_MARKED = re.compile(r"""(?<![^\s(<"'])(?=[^\s)>"']*?[@.:/]\w)[^\s()<>"']+""")  # @name, a domain or a link
_EXPORTED = ("account", "handle", "badge", "score", "real_points", "fake_points", "summary", "error")


def reference(word: str) -> str:
    """A bare handle's shape tells its platform: user@host, a domain name, or X's."""
    name = word.removeprefix("@")
    if name.startswith("did:"):
        return f"bluesky:{name}"
    if "/" in name or re.match(r"\w+:", name):
        return word
    if "@" in name:
        return f"mastodon:{name}"
    if "." in name:
        return f"bluesky:{name}"
    return f"x:{word}" if word.isdecimal() else f"x:@{name}"


def references(text: str) -> list[str]:
    """A person's name is no handle: "Ann Lee" must not bring up the records of @Ann and @Lee."""
    cells = filter(None, map(str.strip, re.split(r"[\r\n\t,;]", text)))
    words = (word for cell in cells for word in _MARKED.findall(cell) or [cell])
    found = list(dict.fromkeys(map(reference, words)))
    if not found:
        raise ValueError("Give at least one handle or profile link.")
    if len(found) > MAX_ACCOUNTS:
        raise ValueError(f"At most {MAX_ACCOUNTS:,} accounts can be looked up at once.")
    return found


def read_references(path: Path) -> list[str]:
    table = read_table(path, _HEADERS)
    keys = [header_key(name) for name in table.header]
    places = [keys.index(key) for key in map(header_key, _HEADERS) if key in keys]
    if not places and len(keys) > 1:
        raise ValueError(f'{path.name} has several columns. Name the one with the accounts "handle".')
    if not places:  # a bare list, whose first handle is no header
        return references("\n".join(chain(*table.above, (cells[0] for _, cells in table.rows))))
    return references("\n".join(cells[places[0]] for _, cells in table.rows))


def write_accounts(path: Path, results: Sequence[AccountResult]) -> None:
    rows = (result.model_dump() | result.evidence.model_dump() for result in results)
    here = ["flagged_here", "stories_here"] if results and isinstance(results[0], Spreader) else []
    write_table(path, [*_EXPORTED, *AccountEvidence.model_fields, *here], rows, path.suffix.lower()[1:])
