"""Invented fact-checks, and a tiny encoder that knows a few topics."""

import json

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

PAGE = "https://hoaxes.org/2024/moon-cheese"
MOON = "Astronauts brought cheddar cheese back from the Moon"
BRIDGE = "The mayor of Springfield sold the harbour bridge to a casino"
TOPICS = ("astronauts cheddar cheese moon lunar", "mayor bridge casino", "recipe oven bake pie pastry")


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


def tiny_encoder():
    """The tokenizer's and the model's bytes. A text's vector counts its words from each topic."""
    words = [(word, topic) for topic, text in enumerate(TOPICS) for word in text.split()]
    vocabulary = {"[UNK]": 0} | {word: place for place, (word, _) in enumerate(words, 1)}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    table = np.vstack([np.zeros(len(TOPICS)), np.eye(len(TOPICS))[[topic for _, topic in words]]])
    names = ("input_ids", "attention_mask", "token_type_ids")
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "topics",
        [helper.make_tensor_value_info(name, TensorProto.INT64, [1, None]) for name in names],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(table.astype(np.float32), "table")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    return tokenizer.to_str().encode(), model.SerializeToString()
