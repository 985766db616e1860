"""Links that search for a claim elsewhere. They reveal it, so clients open them only on a click."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

from ml.claims.words import terms
from ml.schema.results import ReadySearch

_MOST_CLAIMS = 2
_FEWEST_TERMS = 3  # "Pass it on!" is not worth a search
_QUERY_CHARS = 120  # a search engine finds nothing for a whole paragraph


def ready_searches(claims: Sequence[str], services: Mapping[str, str]) -> list[ReadySearch]:
    """`services` gives each one's address by its name, with {} in place of the words."""
    claims = ([claim for claim in claims if len(terms(claim)) >= _FEWEST_TERMS] or claims[:1])[:_MOST_CLAIMS]
    queries = {claim: quote(_shortened(claim), safe="", errors="replace") for claim in claims}
    return [
        ReadySearch(claim=claim, service=name, url=address.replace("{}", words))
        for claim, words in queries.items()
        for name, address in services.items()
    ]


def _shortened(claim: str) -> str:
    """At the end of a word, where the script has spaces."""
    return f"{claim} "[: _QUERY_CHARS + 1].rpartition(" ")[0] or claim[:_QUERY_CHARS]
