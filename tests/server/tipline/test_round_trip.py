from playwright.sync_api import expect

from server.tipline import answers
from tests.bot_api import TOKEN
from tests.live import LiveServer, wait_for
from tests.server.desk.examples import REWORDED, RULING, RUMOUR, SPANISH

SENDERS = (101, 102, 103)
LATECOMER = 104


def screenshot(page, text):
    page.set_viewport_size({"width": 390, "height": 260})
    page.set_content(
        f"<p style='margin:40px 20px;padding:12px;background:#e7fedb;font:18px sans-serif'>{text}</p>"
    )
    return page.screenshot(type="jpeg", quality=70)


def test_three_people_ask_one_analyst_rules_and_each_hears_once(
    claim_models, telegram, browser_page, tmp_path
):
    settings = {
        "FACTLIGHT_MODEL_CACHE": str(claim_models.folder.parent),
        "FACTLIGHT_TELEGRAM_URL": telegram.url,
        "FACTLIGHT_JOB_LEASE_SECONDS": "4",
    }
    page, picture = browser_page, screenshot(browser_page, RUMOUR)
    with LiveServer(tmp_path / "home", settings) as server:
        assert server.run("connect", "telegram", input=f"{TOKEN}\n", start_new_session=True).returncode == 0
        telegram.send(SENDERS[0], RUMOUR)
        telegram.send(SENDERS[1], photo=picture)
        telegram.send(SENDERS[2], SPANISH)
        offers = [telegram.replies(sender, 1)[0] for sender in SENDERS]
        assert offers[1]["text"].startswith("I read: “The tap water")
        for offer in offers:
            telegram.press(offer)
        wait_for(lambda: all(offer["text"].endswith(answers.ASKED) for offer in offers))
        wait_for(lambda: [case["asked"] for case in server.call("GET", "cases").json()["cases"]] == [3])

        telegram.slowed = set(SENDERS[1:])  # so that the server dies with answers still to send
        page.set_viewport_size({"width": 1280, "height": 900})
        page.goto(server.sign_in_link)
        page.get_by_role("link", name="Desk", exact=True).click()
        page.get_by_label("Claim").fill(RUMOUR)
        page.get_by_label("False", exact=True).check()
        page.get_by_label("Why").fill(RULING["why"])
        page.get_by_role("button", name="Save the ruling").click()
        expect(page.locator("#toast")).to_have_text("Ruled. 3 people get the answer.", timeout=120_000)
        refused = telegram.refusals
        wait_for(lambda: telegram.refusals > refused)
        server.kill()

        telegram.slowed = set()
        telegram.send(LATECOMER, REWORDED)
        server.start()
        [at_once] = telegram.replies(LATECOMER, 1)
        assert (RULING["why"] in at_once["text"], "reply_markup" in at_once) == (True, False)
        for sender in SENDERS:
            telegram.replies(sender, 2)
        telegram.wait_until_confirmed()
    for sender in SENDERS:
        assert [RULING["why"] in reply["text"] for reply in telegram.replies(sender)] == [False, True]
