import asyncio
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from time import time
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from telegram import Bot
from telegram.error import NetworkError

from server.desk import expiry, replies, tips
from server.tipline import answers, bot, conversation, service
from server.tipline.rate import PER_MINUTE, SenderRates
from server.tipline.settings import is_connected
from tests.bot_api import MOST_DOWNLOAD, TOKEN
from tests.live import wait_for
from tests.server.desk.examples import MARKUP, OTHER, RULING, RUMOUR, everything_stored

ANA, BEN, CHO = 5_000_000_001, 5_000_000_002, 5_000_000_003


@pytest.fixture
def start_bot(telegram, app, cli, monkeypatch):
    monkeypatch.setattr(service, "_LOOK_SECONDS", 0.1)
    monkeypatch.setattr(bot, "_PAUSE_SECONDS", 0.1)
    connected = cli("connect", "telegram", input=f" {TOKEN}\n")
    assert "Connected @checks_bot" in connected.output
    started = []

    def start():
        started.append(service.TipLine(app))
        started[-1].start()
        return started[-1]

    yield start
    for tip_line in started:
        tip_line.stop()


def ask(telegram, chat_id, text):
    """Forwards a text and presses the button. Returns the message that was forwarded."""
    before, sent = len(telegram.replies(chat_id)), telegram.send(chat_id, text)
    offer = telegram.replies(chat_id, before + 1)[-1]
    telegram.press(offer)
    wait_for(lambda: offer["text"].endswith(answers.ASKED))
    return sent


def test_a_tip_is_stored_only_when_asked_and_the_sender_only_until_answered(telegram, start_bot, app, api):
    start_bot()
    sent = telegram.send(ANA, f"{RUMOUR} {MARKUP}")
    [offer] = telegram.replies(ANA, 1)
    assert offer["text"] == f"{replies.NOTHING_KNOWN}\n\n{answers.OFFER}"
    assert not {"Lowmarket", str(ANA)} & set(re.findall(r"\w+", everything_stored(app)))
    for pressed in (dict(offer), dict(offer)):
        telegram.press(pressed)
    telegram.wait_until_confirmed()
    ask(telegram, BEN, f"{RUMOUR} {MARKUP}")
    case = api("GET", "cases/1")
    assert (case["asked"], case["waiting"], len(case["arrivals"])) == (2, 2, 2)
    assert str(ANA) not in str(case)
    assert "Wilhelmina" not in everything_stored(app)

    telegram.blocked, telegram.too_many_requests = {BEN}, 1
    api("POST", "rulings", RULING | {"case": 1, "why": MARKUP})
    _, ruling = telegram.replies(ANA, 2)
    assert ruling["replies_to"] == sent["message_id"]
    assert ruling["text"].splitlines()[1:] == [
        f"Fact-check Desk rated this claim false: “{RUMOUR}”",
        MARKUP,
        "Evidence: https://water.example/tests",
    ]
    wait_for(lambda: str(ANA) not in (stored := everything_stored(app)) and str(BEN) not in stored)
    assert len(telegram.replies(ANA)) == 2
    assert not any("parse_mode" in send for send in telegram.sends)


def test_a_restart_repeats_no_reply_and_loses_none_that_waits_on_a_429(telegram, start_bot):
    first = start_bot()
    telegram.send(ANA, RUMOUR)
    telegram.replies(ANA, 1)
    second = start_bot()
    # Ben's reply is refused, and Cho's goes out behind it while both are still unconfirmed.
    telegram.slowed = {BEN}
    telegram.send(BEN, RUMOUR)
    telegram.send(CHO, OTHER)
    telegram.replies(CHO, 1)
    first.stop()
    assert (len(telegram.updates), telegram.replies(BEN)) == (2, [])
    telegram.slowed = set()
    telegram.wait_until_confirmed()
    second.stop()
    assert [len(telegram.replies(chat)) for chat in (ANA, BEN, CHO)] == [1, 1, 1]


@pytest.mark.parametrize("hang_ups", [1, 99])
def test_a_connection_lost_in_mid_send_repeats_nothing(telegram, start_bot, monkeypatch, hang_ups):
    monkeypatch.setattr(bot, "pause_after", lambda *_: 0.01)
    telegram.too_many_requests, telegram.hang_ups = 1, hang_ups
    telegram.send(ANA, "/help")
    start_bot()
    telegram.wait_until_confirmed()
    assert [m["text"] for m in telegram.replies(ANA)] == [answers.HELP, conversation.MAYBE_LOST]


def test_a_reply_that_never_left_is_sent_whole_once_telegram_is_back(telegram):
    async def send_twice():
        with socket.socket() as not_listening:
            not_listening.bind(("127.0.0.1", 0))
            addresses = iter([f"http://127.0.0.1:{not_listening.getsockname()[1]}", telegram.url])

            async def send_message(*arguments, **options):
                await Bot(TOKEN, f"{next(addresses)}/bot").send_message(*arguments, **options)

            moving = SimpleNamespace(send_message=send_message)
            send = conversation.message_to(moving, ANA, None, answers.Answer(RUMOUR))
            with pytest.raises(NetworkError):
                await send()
            await send()

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        thread.submit(asyncio.run, send_twice()).result()
    assert [m["text"] for m in telegram.replies(ANA)] == [RUMOUR]


def test_a_command_is_never_checked_as_a_claim(telegram, start_bot):
    for text in ("/settings", "/start from-poster", "/Forget@checks_bot", f"/start {RUMOUR}"):
        telegram.send(ANA, text)
    start_bot()
    unknown, linked, forgotten, claim = telegram.replies(ANA, 4)
    assert unknown["text"] == linked["text"] == answers.HELP
    assert forgotten["text"].startswith("I deleted") and "reply_markup" in claim


def test_groups_get_no_answer_and_a_flood_is_told_once(telegram, start_bot):
    telegram.send(-100, RUMOUR, chat_type="supergroup")
    for _ in range(PER_MINUTE + 5):
        telegram.send(ANA, "/help")
    telegram.send(BEN, "hi")
    start_bot()
    telegram.wait_until_confirmed()
    assert [m["text"] for m in telegram.replies(ANA)] == [answers.HELP] * PER_MINUTE + [bot.TOO_FAST]
    assert (telegram.replies(-100), len(telegram.replies(BEN))) == ([], 1)


@given(st.lists(st.floats(0, 30), max_size=80))
def test_no_minute_holds_more_than_the_limit_and_a_slow_sender_is_never_refused(gaps):
    rates, moments = SenderRates(), list(accumulate(gaps))
    allowed = [moment for moment in moments if rates.admit(ANA, moment) == "allowed"]
    assert all(b - a >= 60 for a, b in zip(allowed, allowed[PER_MINUTE:], strict=False))
    assert all(rates.admit(BEN, 6.0 * number) == "allowed" for number in range(len(gaps)))


def test_a_greeting_and_a_files_covering_words_are_no_tips(app, tmp_path):
    (note := tmp_path / "note.txt").write_text(RUMOUR)
    with app.app_context():
        assert [tip.text for tip in answers.answer([note], "real or not??").tips] == [RUMOUR]
        assert [tip.text for tip in answers.answer([note], OTHER).tips] == [RUMOUR, OTHER]
        for words in ("Good evening all", "Can you verify this for me?", "🙏🙏", "???"):
            assert answers.answer([], words).text.startswith(answers.NOTHING_TO_CHECK), words
        assert len(answers.answer([], "Harbour closed").tips) == 1


def test_what_cannot_be_read_is_said_so(telegram, start_bot):
    start_bot()
    telegram.send(ANA, document=("../../film.mp4", bytes(MOST_DOWNLOAD + 1)))
    telegram.send(ANA, document=("../notes.exe", b"MZ\x90\x00" + bytes(range(256))))
    original = telegram.send(ANA, RUMOUR)
    too_large, unknown, offer = telegram.replies(ANA, 3)
    assert too_large["text"] == conversation.TOO_LARGE
    assert unknown["text"].startswith("This could not be checked.") and "reply_markup" not in unknown
    telegram.delete(original)
    telegram.press(offer)
    assert telegram.replies(ANA, 4)[-1]["text"] == conversation.ORIGINAL_GONE


def test_senders_hear_of_a_closing_and_an_expiry_and_can_take_a_tip_back(
    telegram, start_bot, app, api, monkeypatch
):
    start_bot()
    for chat_id, text in ((ANA, RUMOUR), (BEN, OTHER), (CHO, "The harbour bridge will be sold to a casino.")):
        ask(telegram, chat_id, text)
    telegram.send(CHO, "/forget")
    assert telegram.replies(CHO, 2)[-1]["text"].startswith("I deleted 1 waiting question")
    api("PATCH", "cases/1", {"status": "closed"})
    with app.app_context():
        assert tips.next_due_in_chat() is None
    monkeypatch.setattr(tips, "UNDO_CLOSING_SECONDS", 0)
    assert telegram.replies(ANA, 2)[-1]["text"] == replies.CLOSED
    monkeypatch.setattr(expiry, "time", lambda: time() + 30.5 * 24 * 3600)
    with app.app_context():
        expiry.expire_some()
    assert telegram.replies(BEN, 2)[-1]["text"] == replies.DELETED
    wait_for(lambda: not re.search(f"{ANA}|{BEN}|{CHO}|Lowmarket|cash|casino", everything_stored(app)))


@given(st.text(min_size=1, max_size=3), st.integers(0, 5_000))
def test_a_message_always_fits_and_keeps_its_ending(piece, times):
    text = conversation.fitted(piece * times, answers.OFFER)
    assert len(text.encode("utf-16-le")) <= 2 * 4096
    assert text.endswith(answers.OFFER)


@pytest.mark.parametrize(
    ("token", "webhook", "message"),
    [
        ("4210:revoked", "", "does not accept the token"),
        ("@checks_bot", "", "is not a bot's token"),
        (TOKEN, "https://elsewhere.example/hook", "webhook"),
    ],
)
def test_a_bot_that_could_not_run_is_not_saved(telegram, app, cli, token, webhook, message):
    telegram.webhook = webhook
    refused = cli("connect", "telegram", input=f"{token}\n")
    assert (refused.exit_code, message in refused.output, token in refused.output) == (1, True, False)
    with app.app_context():
        assert not is_connected()


def test_the_desk_says_when_the_bot_gets_no_messages(telegram, start_bot, api, app, cli):
    with app.app_context():
        assert bot.probe() == "Telegram knows the bot as @checks_bot."
    telegram.webhook = "https://elsewhere.example/hook"
    start_bot()
    assert "webhook" in wait_for(lambda: api("GET", "cases")["notice"])
    cli("connect", "telegram", "--remove")
    wait_for(lambda: not api("GET", "cases")["notice"])
