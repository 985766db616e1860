"""Counts the words that are common in fact-checks, and saves them in the package.

python -m ml.research.claims.common_words CORPORA
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from ml.claims.factchecks.published import Published
from ml.claims.groups.common_words import COMMON_WORDS, LEAST_LISTED, OUT_OF
from ml.claims.words import spelled, terms, terms_of_word
from ml.research.claims.data import ClaimData


def common_words(checks: Sequence[Published]) -> dict[int, str]:
    """One spelling of each common stem, by how many checks in `OUT_OF` have it."""
    holders = Counter(term for check in checks for term in set(terms(check.searchable)))
    spellings = Counter(word for check in checks for word in spelled(check.searchable.lower()))
    commonest = {terms_of_word(word): word for word, _ in reversed(spellings.most_common())}
    listed = defaultdict(list)
    for term, count in holders.most_common():
        share = int(float(f"{count * OUT_OF / len(checks):.2g}"))
        if share >= LEAST_LISTED and (term,) in commonest:
            listed[share].append(commonest[term,])
    return {share: " ".join(sorted(words)) for share, words in listed.items()}


if __name__ == "__main__":
    listing = common_words(ClaimData(Path(sys.argv[1]), held_out=False).checks)
    COMMON_WORDS.write_text(json.dumps(listing, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
