import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.claims.passages import PASSAGE_CHARS, passage_around, passages_of, sentences_of
from ml.claims.text_index import Entry, Segment, TextIndex

TEXTS = {
    "The mayor sold the harbour bridges": "bridge is SELLING, says Mayor",
    "市长把港口大桥卖给了赌场": "听说大桥卖给赌场了",
    "นายกเทศมนตรีขายสะพานให้คาสิโน": "สะพานถูกขายให้คาสิโนแล้ว",
    "العمدة باع الجسر للكازينو": "بيع جسر إلى كازينو",
    "महापौर ने पुल कैसीनो को बेच दिया": "कैसीनो ने पुल खरीदा",
    "Burmistrz sprzedał przeprawę kasynu": "Przeprawa sprzedana przez burmistrza",
}


def segment(texts, first=0, models=None):
    return Segment.of([Entry(*numbered) for numbered in enumerate(texts, first)], models)


@pytest.mark.parametrize("place", range(len(TEXTS)))
def test_words_are_found_in_any_script(place):
    [hits] = TextIndex([segment(TEXTS)]).search([list(TEXTS.values())[place]], None, 3)
    assert hits[0].id == place


def test_words_are_found_across_the_scripts_of_india():
    [hits] = TextIndex([segment([*TEXTS, "ਲੁਧਿਆਣਾ ਵਿਚ ਪੰਜਾਬ ਪੁਲਿਸ"])]).search(["पंजाब के लुधियाना में"], None, 1)
    assert [hit.id for hit in hits] == [len(TEXTS)]


def test_meaning_finds_a_translation_among_texts_that_share_a_word(built_models):
    texts = [*(f"La {thing} de la fiesta" for thing in ("cena", "hora", "luz")), "Bees can count to four"]
    asked = ["Las abejas saben contar hasta cuatro"]
    index = TextIndex([segment(texts, models=built_models)])
    assert [hit.id for hit in index.search(asked, built_models.encode(asked), 1)[0]] == [3]


@given(st.lists(st.text("abc é大 ", max_size=12), min_size=1, max_size=8), st.text("abc é大 "), st.data())
def test_how_a_collection_was_put_together_changes_no_search(texts, asked, data):
    cut = data.draw(st.integers(0, len(texts)))
    older = (segment(texts[:cut]) + segment(["a b c"], 99)).without([99])
    pieces = [Segment.from_bytes(older.to_bytes()), segment(texts[cut:], cut)]
    assert TextIndex(pieces).search([asked], None, 9) == TextIndex([segment(texts)]).search([asked], None, 9)


@given(
    st.lists(st.sampled_from(["word " * 30, "SHOUT ", ". ", "\n", "?", "大" * 300, "#AB", "🙏"])).map("".join)
)
def test_passages_cover_a_text_and_fit_the_model(text):
    sentences = sentences_of(text)
    runs = passages_of(sentences)
    assert [place for run in runs for place in run] == list(range(len(sentences)))
    for run in runs:
        assert sum(len(sentences[place]) for place in passage_around(sentences, run)) <= PASSAGE_CHARS


def test_a_shared_name_is_found_among_texts_that_are_closer_in_meaning(built_models):
    texts = [*(f"The storm closed {number} schools" for number in range(9)), "A portrait of Mrs Okonkwo"]
    asked = ["Bad weather has shut many classrooms, says Okonkwo"]
    index = TextIndex([segment(texts, models=built_models)])
    assert 9 in [hit.id for hit in index.search(asked, built_models.encode(asked), 3)[0]]
