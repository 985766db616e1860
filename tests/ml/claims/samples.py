"""Invented fact-checks."""

import json

PAGE = "https://hoaxes.org/2024/moon-cheese"
MOON = "Astronauts brought cheddar cheese back from the Moon"
BRIDGE = "The mayor of Springfield sold the harbour bridge to a casino"


def row(claim=MOON, rating="False", pages=(PAGE,), id="moon", **rest):
    published = {"publisher": "Checkers", "url": f"https://checkers.org/{id}", "date": "2024-03-01"}
    return {"id": id, "claim": claim, "rating": rating, "appearance_urls": list(pages)} | published | rest


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def review(claim=MOON, page=PAGE, url="https://checkers.org/moon"):
    return {
        "@type": "ClaimReview",
        "claimReviewed": claim,
        "url": url,
        "datePublished": "2024-03-01T10:00:00+0200",
        "author": {"@type": "Organization", "name": "Checkers"},
        "reviewRating": {"@type": "Rating", "ratingValue": 5, "alternateName": "False"},
        "itemReviewed": {
            "@type": "Claim",
            "appearance": [{"@type": "CreativeWork", "url": page}],
            "author": {
                "name": "Someone",
                "url": "https://someone.org/about",
                "sameAs": "https://x.com/someone",
            },
        },
    }


def feed(*reviews, **options):
    items = [{"@type": "DataFeedItem", "item": [review]} for review in reviews]
    return json.dumps({"@type": "DataFeed", "dataFeedElement": [*items, {"item": None}]}, **options)
