from random import Random

from benchmarks.groups import precision_and_recall
from ml.claims.groups.sketches import sketch
from ml.claims.groups.stories import group_names
from ml.research.claims.data import ClaimData
from tests.examples import SOBER
from tests.ml.claims.samples import BRIDGE, MOON

WALL = "Checking your browser before you continue. Please verify that you are a human."


def names(rows, models=None):
    return group_names([sketch(row.get("url"), row.get("title"), row.get("text")) for row in rows], models)


def test_links_copies_and_claims_make_stories():
    rows = [
        {"text": BRIDGE},
        {"url": "https://a.org/harbour", **SOBER},
        {
            "url": "https://b.org/1",
            "title": "You must read this",
            "text": SOBER["text"][150:] + " More soon.",
        },
        {"url": "https://a.org/harbour?utm_source=x"},
        {"text": "Is this true?\nSpringfield's mayor has sold our harbour bridge to some casino!"},
        {"text": MOON},
    ]
    assert names(rows) == ["g1", "g2", "g2", "g2", "g1", None]


def test_rows_that_say_nothing_or_differ_in_a_detail_stay_apart():
    rows = [
        {},
        {},
        *(
            {"url": f"https://{site}.org/1", "title": "Just one moment please, visitor", "text": WALL}
            for site in "ab"
        ),
    ]
    rows += [{"title": "Latest news"}] * 2 + [
        {"text": BRIDGE},
        {"text": BRIDGE.replace("Springfield", "Dover")},
    ]
    assert names(rows) == [None] * len(rows)
    assert names([]) == []


def test_meaning_joins_a_translation_and_a_misread_screenshot(built_models):
    texts = [
        BRIDGE,
        "El alcalde de Springfield vendió el puente del puerto a un casino",
        "THE MAYOR OF SPRINGFIELD S0LD THEHARBOUR BRIDGE TO A CASINO",
        MOON,
        "Космонавты привезли с Луны сыр чеддер",
    ]
    assert names([{"text": text} for text in texts], built_models) == ["g1", "g1", "g1", "g2", "g2"]


def test_one_kind_of_event_does_not_make_one_story(built_models):
    texts = [
        "Harbour Foods has filed for bankruptcy.",
        "Lumo filed for bankruptcy.",
        "Ana Reyes won the vote in Galicia.",
        "Tom Berg won the vote in Galicia.",
        "Tom Berg ha sido detenido por la policía.",
        "Has Ana Reyes been arrested by the police?",
        "Lumo is closing 40 of its shops.",
        "Lumo is closing 900 of its shops.",
    ]
    for models in (built_models, None):
        assert names([{"text": text} for text in texts], models) == [None] * len(texts)


def test_the_order_of_the_rows_changes_no_group():
    chance, words = Random(0), f"{MOON} {BRIDGE} {SOBER['title']}".lower().split()
    rows = [{"text": " ".join(chance.sample(words, 6))} for _ in range(60)]

    def together(rows):
        named = list(zip(names(rows), (row["text"] for row in rows), strict=True))
        return {(a, b) for one, a in named for other, b in named if one and one == other}

    assert together(rows) and together(rows) == together(chance.sample(rows, len(rows)))


def test_words_alone_group_check_thats_posts(real_data):
    precision, recall = precision_and_recall(ClaimData(real_data, held_out=True).snopes_posts(), None)
    assert precision > 0.8 and recall > 0.3
