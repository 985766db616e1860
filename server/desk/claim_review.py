"""Rulings as schema.org's ClaimReview. It names the publisher, and neither an analyst nor who asked."""

import json
from datetime import UTC, datetime
from typing import Any

from ml.claims.factchecks.published import UNIQUE_ID
from ml.schema.desk import RATING_NAMES, Rating
from server.database.tables.desk import StoredRuling
from server.desk import publishing

# Google's scale runs from 1, false, to 5, true. Satire and what is unproven have no place on it.
_ON_THE_SCALE: dict[Rating, int] = {"false": 1, "misleading": 2, "true": 5}


def iso_time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")


def identifier(ruling: StoredRuling) -> str:
    """The same for every version."""
    return UNIQUE_ID + ruling.uuid


def claim_review(ruling: StoredRuling, server_address: str) -> dict[str, Any]:
    version = ruling.current
    value = _ON_THE_SCALE.get(version.rating)
    return {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "identifier": identifier(ruling),
        "url": version.article_url or server_address + publishing.path_of(ruling),
        "claimReviewed": version.claim,
        "author": {"@type": "Organization", "name": publishing.current().publisher},
        "datePublished": iso_time(ruling.versions[0].at)[:10],
        "dateModified": iso_time(version.at),
        "reviewRating": {
            "@type": "Rating",
            "alternateName": RATING_NAMES[version.rating],
            "ratingExplanation": version.why,
            **({"ratingValue": value, "worstRating": 1, "bestRating": 5} if value else {}),
        },
        "itemReviewed": {"@type": "Claim"},
        "citation": version.evidence,
    }


def as_json(value: object) -> str:
    """Fit to stand in a page, where "</script>" in a claim would otherwise end the element."""
    return json.dumps(value, indent=2, ensure_ascii=False).replace("<", "\\u003c")
