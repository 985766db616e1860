import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.inputs.parts import Context, read_parts
from ml.inputs.readers import archive
from ml.schema.parts import Part
from ml.support.errors import InputError
from tests.media import zipped

CLAIM, OTHER = "Lemon juice cures measles", "The ferry stops running in May"
LINK = "https://paper.test/a"
STARTS = [
    "03/04/2025, 10:00 - Pat: ",
    "3/4/25, 10:00\u202fPM - Pat Lee: ",
    "3/4/25, 10:00\xa0p.\xa0m. - +34 600 00 00 00: ",
    "03.04.25, 10:00 Uhr - Pat: ",
    "3.4.2025 klo 10.00 - Pat: ",
    "2025-04-03 10 h 00 - Pat : ",
    "03/04/25 10:00 da noite - Pat: ",
    "3.04.25 г., 10:00 ч. - Пат: ",
    "2025. 4. 3. 오후 10:00 - 민수: ",
    "2025/4/3 下午10:00 - 小明: ",
    "2025. 04. 03. 10:00 - Pat: ",
    "٣\u200f/٤\u200f/٢٠٢٥، ١٠:٠٠ م - سامي: ",
    "\u200f۱۴۰۴/۱/۱۴،\u200f ۱۰:۰۰ - Pat: ",
    "3/4/25, 10:00 अपराह्न - Pat: ",
    "10:00, 03/04/2025 - Pat: ",
    "[03/04/2025, 10:00:07] ~\u202fPat: ",
    "[2025/4/3 晚上10:00:07] Pat: ",
    "[10:00 pm, 03/04/2025] Pat: ",
    "[3/4/2568 BE, 10:00:07] Pat: ",
    "Pat, [03.04.2025 10:00]\n",
    "Pat, [3 Apr 2025 at 10:00:07]:\n",
]


def described(path):
    """Stands in for the decoders, whose own tests are in test_pictures.py."""
    return [Part({"text": path.read_text()})]


def read(given):
    context = Context(delegate=described)
    parts = list(read_parts(given, context))
    return [part.error or part.article.get("text") or part.article["url"] for part in parts], context.tally


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize("start", STARTS)
def test_each_claim_and_link_is_a_part_in_any_locale_and_greetings_are_counted(start, save):
    said = ["Good morning everyone", CLAIM, f"look {LINK}", "👍", f"{OTHER}\nfor good.", CLAIM]
    chat = "".join(f"{start}{message}\r\n" for message in said)
    for chat_given in (chat, save("chat.txt", f"\ufeff{chat}")):
        found, tally = read(chat_given)
        assert found == [CLAIM, LINK, f"{OTHER}\nfor good."]
        assert (tally.parts, tally.greetings, tally.repeats) == (3, 2, 1)


def test_a_greeting_is_counted_unless_it_says_more():
    greetings = [
        "Buenos días a todos 🌞",
        "Happy birthday, Ana!",
        "आप सभी को सुप्रभात",
        "This message was deleted",
    ]
    claims = ["Good morning all, the dam has burst", "Bom dia, Lula morreu", "Good Morning America Cancelled"]
    found, tally = read("".join(f"{STARTS[0]}{message}\n" for message in greetings + claims))
    assert (found, tally.greetings) == (claims, len(greetings))


def test_a_claim_without_spaces_is_no_greeting():
    assert read(f"{STARTS[9]}早安\n{STARTS[9]}喝柠檬水可以治愈麻疹\n")[0] == ["喝柠檬水可以治愈麻疹"]


def test_the_apps_own_remarks_are_not_checked_and_no_sender_is_passed_on():
    at = "03.04.25, 10:00 - "
    android = (
        f"{at}Pat hat Sam Lee hinzugefügt\n{at}Pat: <Medien ausgeschlossen>\n{at}Pat: {CLAIM} <Bearbeitet>\n"
    )
    at = "[03.04.25, 10:00:07] "
    ios = f"{at}Street: \u200ePat added Sam Lee\n\u200e{at}Pat: \u200eimage omitted\n{at}Pat: {CLAIM}\n"
    for chat in (android, ios):
        found, tally = read(chat)
        assert found == [CLAIM] and tally.omitted == 1 and "lacks 1 attachment" in tally.summary
        assert "Pat" not in str(list(read_parts(chat)))


def test_a_timeline_of_events_is_no_chat():
    timeline = "03/04/2025 10:00 - Police close the bridge\n03/04/2025 11:30 - The mayor resigns"
    assert "mayor" in read(timeline)[0][0]


@pytest.mark.parametrize(
    ("name", "start", "attached"),
    [
        ("Chat de WhatsApp con Ana.txt", STARTS[0], "\u200e{} (archivo adjunto)\n{}"),
        ("_chat.txt", "\u200e" + STARTS[15], "{1} \u200e<pièce jointe : {0}>"),
        ("Unterhaltung.txt", STARTS[0], "{} (Datei angehängt)\n{}"),
    ],
)
def test_a_zip_gives_each_file_once_with_its_message(name, start, attached, save):
    named = [("IMG-1.jpg", CLAIM), ("STK-2.webp", ""), ("IMG-3.jpg", "")]
    chat = "".join(f"{start}{attached.format(*pair)}\n" for pair in named)
    files = {name: chat, "IMG-1.jpg": OTHER, "STK-2.webp": "a sticker", "stray.png": "Stray words"}
    parts = list(
        read_parts(save("export.zip", zipped(files | {"__MACOSX/x.jpg": "x"})), Context(delegate=described))
    )
    caption, picture, absent, stray = parts
    assert (caption.article["text"], picture.article["text"]) == (CLAIM, OTHER)
    assert picture.article["origin"] == "picture" and "10:00" in picture.article["part"]
    assert absent.error.startswith("IMG-3.jpg is named in the chat") and stray.article["id"] == "stray.png"


def test_telegrams_two_exports_give_the_same_parts(save, tmp_path):
    messages = [
        {"type": "service", "action": "pin_message", "text": ""},
        {"type": "message", "text": "hi"},
        {"type": "message", "text": [f"{CLAIM}\n", {"type": "text_link", "text": "now", "href": LINK}]},
        {"type": "message", "text": "", "photo": "photos/a 1.jpg", "thumbnail": "photos/a_thumb.jpg"},
        {"type": "message", "text": "", "file": "(File not included. Change data exporting settings.)"},
    ]
    bodies = [
        '<div class="text">hi</div>',
        f'<div class="text">{CLAIM}<br><a href="{LINK}">now</a></div>',
        '<div class="media_wrap"><a href="photos/a%201.jpg"><img src="photos/a_thumb.jpg"></a></div>',
        '<div class="media_wrap"><div class="media media_video"><div class="title">Video</div></div></div>',
    ]
    page = "".join(f'<div class="message default"><div class="from_name">Pat</div>{b}</div>' for b in bodies)
    save("one/result.json", json.dumps({"name": "Street", "messages": messages}))
    save("all/result.json", json.dumps({"chats": {"list": [{"messages": messages}]}}))
    save("page/messages.html", f'<div class="page_wrap"><div class="history">{page}</div></div>')
    save("page/images/back.png", "an icon")
    for folder in ("one", "all", "page"):
        save(f"{folder}/photos/a 1.jpg", OTHER)
        save(f"{folder}/photos/a_thumb.jpg", OTHER)
        found, tally = read(tmp_path / folder)
        assert found == [f"{CLAIM}\nnow", LINK, OTHER] and (tally.greetings, tally.omitted) == (1, 1)


def test_another_apps_export_is_not_taken_for_a_chat_of_greetings(save):
    context = Context()
    [part] = read_parts(save("a.json", json.dumps({"messages": [{"content": CLAIM}]})), context)
    assert not part.article and not context.tally.greetings


def test_a_chat_opens_no_file_outside_its_folder_and_not_itself(save):
    private = save("private.txt", OTHER)
    names = ["../private.txt", str(private), "a\0b.jpg", "result.json"]
    found, _ = read(save("chat/result.json", json.dumps({"messages": [{"file": name} for name in names]})))
    assert len(found) == 3 and all("did not come with it" in error for error in found)


def test_a_zip_that_cannot_be_read_says_why(save, monkeypatch):
    sound = zipped({"a.txt": CLAIM, "b.txt": OTHER})
    locked = sound.replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1")
    swollen = zipped({"a.txt": bytes(60_000_000)})
    for content, cause in [
        (sound[:-30], "damaged"),
        (locked, "password"),
        (swollen, "60 MB"),
        (b"", "empty"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(save("a.zip", content))
    assert "within a zip" in read(save("a.zip", zipped({"inner.zip": sound})))[0][0]
    monkeypatch.setattr(archive, "MAX_FILES", 1)
    with pytest.raises(InputError, match="more than 1 files"):
        read(save("a.zip", sound))


def test_a_damaged_file_in_a_zip_spoils_no_other_and_nothing_is_left_behind(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as file:
        file.writestr("a.txt", OTHER)
        file.writestr("../../b.txt", CLAIM)
    path.write_bytes(path.read_bytes().replace(b"ferry", b"fairy"))
    assert read(path)[0] == ["a.txt is damaged in a.zip.", CLAIM]
    assert sorted(p.name for p in tmp_path.rglob("*")) == ["a.zip", "scratch"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(STARTS), st.lists(st.text("ab :-[]1/", max_size=30), min_size=1, max_size=6))
def test_every_message_is_a_part_or_is_counted(start, said):
    _, tally = read("".join(f"{start}x{message}\n" for message in said))
    assert tally.parts + tally.greetings + tally.repeats == len(said)
