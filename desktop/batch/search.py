"""Finding rows by their words."""

import re
from collections.abc import Sequence

from desktop.batch.store import Batch, listed

_PAGE = 2_000  # results can be saved between pages
_MATCHES = """(title || ' ' || url || ' ' || site || ' ' || reason || ' ' || note GLOB :{0}
    OR EXISTS (SELECT 1 FROM json_each(extra) WHERE value GLOB :{0})
    OR coalesce(results.text, inputs.text) {1})"""


def search(batch: Batch, numbers: Sequence[int], words: str) -> set[int]:
    """Rows that hold each word or "quoted phrase", in any case."""
    values: dict[str, object] = {}
    tests = []
    for index, (phrase, word) in enumerate(re.findall(r'"([^"]+)"|(\S+)', words)):
        term, name = phrase or word, f"term{index}"
        values[name] = "*" + "".join(map(_either_case, term)) + "*"
        values[f"like{index}"] = "%" + re.sub(r"[%_\\]", r"\\\g<0>", term) + "%"
        # LIKE is much faster on long texts, but knows the case of ASCII letters only.
        quick = term.isascii() and "'" not in term
        tests.append(_MATCHES.format(name, rf"LIKE :like{index} ESCAPE '\'" if quick else f"GLOB :{name}"))
    query = f"""SELECT number FROM rows JOIN inputs USING (number) LEFT JOIN results USING (number)
        WHERE number IN (SELECT value FROM json_each(:page)) AND {" AND ".join(tests)}"""
    found: set[int] = set()
    in_file_order = sorted(numbers)
    for start in range(0, len(numbers), _PAGE):
        found.update(batch.numbers(query, values | {"page": listed(in_file_order[start : start + _PAGE])}))
    return found


def _either_case(character: str) -> str:
    if character in "'’":
        return "['’]"
    forms = {form for form in (character, character.lower(), character.upper()) if len(form) == 1}
    return f"[{''.join(forms)}]" if len(forms) > 1 or character in "*?[" else character
