import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.inputs.messages import links_in, without_covering_lines
from ml.inputs.parts import read_parts

A, B = "https://a.example/moon", "https://b.example/wiki/Weir_(dam)"
CLAIM = "Moonlit tap water cures gout, doctors admit"
ARTICLE = "The weir was mended on Tuesday, and the council paid for it. " * 12
NOTE = "My neighbour Pat keeps going on about the reservoir at every single dinner. " * 3
WORDS, LINK = {"part": "The message's words"}, {"part": "The link in it"}
COVERS = [
    "Is this true?",
    "Forwarded many times",
    "Mum sent me this",
    "Fake news??",
    "FYI 👇",
    "Hi, can you check?",
    "Hi Sarah, my dad forwarded this, is it legit?",
    "From: Pat <pat@mail.example>\nDate: Mon, 3 Mar 2025 at 10:00\nSubject: Fwd: read this",
]


def rows(text):
    return [row.article for row in list(read_parts(text))]


@pytest.mark.parametrize("cover", COVERS)
def test_covering_lines_change_nothing(cover):
    for pasted in (f"{cover}\n\n{CLAIM}", f"{CLAIM}\r\n{cover}\r\n", f"{cover}\n{cover}\n{CLAIM}"):
        assert rows(pasted) == [{"text": CLAIM}]
    for pasted in (f"{A}\n{cover}", f"{cover}\n\n{A}", f"{cover} {A}"):
        assert rows(pasted) == [{"url": A}]


@pytest.mark.parametrize("denial", ["This is fake.", "Not true!", "HOAX"])
def test_a_denial_is_no_covering_line(denial):
    assert without_covering_lines(f"{denial}\n{CLAIM}").startswith(denial)


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        (f"Is this true? {CLAIM}", [{"text": CLAIM}]),
        (f"{CLAIM} {A}", [{"text": CLAIM} | WORDS, {"url": A} | LINK]),
        (f"{CLAIM}\n{A}", [{"text": CLAIM} | WORDS, {"url": A} | LINK]),
        (f"{A}\n{CLAIM}", [{"text": CLAIM} | WORDS, {"url": A} | LINK]),
        (f"{NOTE}({A})", [{"text": f"{NOTE}()"} | WORDS, {"url": A} | LINK]),
        (f"{ARTICLE}\n\nSource: {A}", [{"text": ARTICLE.strip(), "url": A}]),
        (f"{ARTICLE}\nOriginally published at {A}", [{"text": ARTICLE.strip(), "url": A}]),
        (f"Weir mended\n{A}\n{ARTICLE}", [{"title": "Weir mended", "text": ARTICLE.strip(), "url": A}]),
        (f"#gout {CLAIM}\n{A}", [{"text": f"#gout {CLAIM}"} | WORDS, {"url": A} | LINK]),
        (f"#my links\n#{A} was dead on Monday and on Tuesday\n{B}", [{"url": B}]),
        (f"{A}\n{ARTICLE}", [{"text": ARTICLE.strip(), "url": A}]),
        (f"{A}\n{B}\n{A}\n{CLAIM}", [{"url": A}, {"url": B}, {"url": A}, {"text": CLAIM, "part": "Line 4"}]),
    ],
)
def test_a_message_gives_its_words_and_each_link(pasted, expected):
    assert rows(pasted) == expected


@pytest.mark.parametrize(
    "start",
    [
        "[03/04/2025, 10:00:07] Pat: ",
        "3/4/25, 10:00\u202fAM - Pat Lee: ",
        "[03/04, 10:00] Pat: ",
        "Pat, [03.04.2025 10:00]\n",
        "Pat, [3 Apr 2025 at 10:00:07]:\n",
    ],
)
def test_a_chat_gives_a_row_for_each_link_and_forwarded_story(start, tmp_path):
    messages = [f"look {A}", "no way", f"{B}, and again {A}", f"{NOTE}\nReally."]
    (path := tmp_path / "chat.txt").write_text("".join(f"{start}{m}\n" for m in messages), encoding="utf-8")
    found = [row.article for row in read_parts(path)]
    assert [row.get("url") or row["text"][:20] for row in found] == [A, B, NOTE[:20]]
    assert all("10:00" in row["part"] for row in found)


@pytest.mark.parametrize(
    ("text", "links"),
    [
        (f"👉{A}👈", [A]),
        (f"_{A}_ {A}_", [A, f"{A}_"]),
        (f"{A}。真的吗", [A]),
        ("Win at Prize-Draw.com/win, built with Node.js/React", ["Prize-Draw.com/win"]),
    ],
)
def test_a_link_ends_where_a_reader_sees_it_end(text, links):
    assert links_in(text) == links


def test_a_claim_above_several_links_keeps_its_words():
    found = rows(f"{CLAIM} {A}\n{B}\n{A}/2\n{A}/3")
    assert [row.get("url") or row["text"] for row in found] == [CLAIM, A, B, f"{A}/2", f"{A}/3"]


def test_a_chat_keeps_a_short_claim_and_leaves_out_the_apps_notices():
    at = "03/04/2025, 10:00 - "
    copied = f"{at}Pat: {CLAIM}\n{at}Sam: source? {A}"
    assert [row.get("url") or row["text"] for row in rows(copied)] == [CLAIM, A]
    exported = f"{at}{NOTE}\n{at}Pat added Sam Lee\n{at}Pat: {CLAIM}\n"
    assert [row["text"] for row in rows(exported)] == [CLAIM]


@given(
    st.lists(st.sampled_from([*COVERS, CLAIM, NOTE, ARTICLE, "", A, B]), max_size=8),
    st.sampled_from(["\n", " ", "\n\n"]),
)
def test_no_link_of_a_message_is_lost(parts, between):
    assert {row["url"] for row in rows(between.join(parts)) if "url" in row} == {A, B} & set(parts)


@pytest.mark.parametrize(
    "label", ["↪ Encaminhada com frequência", "_Weitergeleitet_", "कई बार फ़ॉरवर्ड किया गया"]
)
def test_the_forwarded_label_is_left_out_in_other_languages(label):
    assert without_covering_lines(f"{label}\n{CLAIM}") == CLAIM
