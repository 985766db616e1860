"""Real processes: the page in Chromium, kill -9, and a team."""

import subprocess
import time

import feedparser
from playwright.sync_api import expect

from tests.live import FACTLIGHT, LiveServer, environment, wait_for
from tests.server.watch.scene import Webhook, authors

ATTACK = "<img src=x onerror=alert(1)>"


def test_from_the_stream_to_a_flagged_story_on_the_page(scene, tmp_path, browser_page, ratings_file):
    tab, faults = browser_page, []
    tab.on("pageerror", faults.append)
    tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    tab.set_default_timeout(60_000)
    with (
        Webhook() as hook,
        LiveServer(tmp_path / "home", scene.env | {"FACTLIGHT_WATCH_WEBHOOK_URL": hook.url}) as server,
    ):
        server.run("import", "sources", ratings_file)
        tab.goto(server.sign_in_link)
        tab.get_by_role("link", name="Watch", exact=True).click()
        expect(tab.locator("#statement")).to_contain_text("stores other people's public posts")
        assert scene.stream.queries == []
        tab.get_by_role("button", name="Turn Watch on").click()
        expect(tab.locator("#empty")).to_contain_text("Connected to Bluesky's stream", timeout=60_000)

        scene.give_poor_records(range(1, 11))
        scene.spread(scene.article("/bridge"), [21, 22, 23])
        expect(tab.locator(".story")).to_have_count(1, timeout=60_000)
        scene.spread(scene.hoax(), range(1, 11), text=ATTACK)
        story = tab.locator(".story.bad")
        expect(story).to_contain_text("Poor sharing record: 10", timeout=10_000)
        expect(tab.locator(".story").first).to_contain_text("The truth about the water")
        expect(story.locator(".pill.new")).to_be_visible()
        expect(story.locator(".spread polyline")).to_be_visible()
        story.get_by_text("First sharers").click()
        expect(story.locator("blockquote").first).to_have_text(ATTACK)

        wait_for(lambda: hook.messages)
        assert len(feedparser.parse(tab.request.get(f"{server.url}/watch/alerts.atom").text()).entries) == 1
        tab.reload()
        expect(story).to_be_visible()
        tab.keyboard.press("j")
        tab.keyboard.press("f")
        expect(story).to_contain_text("Likely false", timeout=30_000)
        tab.keyboard.press("d")  # the focus has moved on to the next story
        expect(tab.locator(".story:not(.bad)")).to_have_count(0, timeout=30_000)
        tab.keyboard.press("u")
        expect(tab.locator(".story")).to_have_count(2, timeout=30_000)
        assert len(hook.messages) == 1 and faults == []


def test_one_process_of_a_team_listens_and_another_resumes_after_kill_9(scene, tmp_path, database_url):
    env, url = scene.env | {"FACTLIGHT_DATABASE_URL": database_url}, scene.article("/bridge")
    first = LiveServer(tmp_path / "home", env, ["--no-worker"])
    second = LiveServer(first.home, env, ["--no-worker"])
    with first:
        assert first.call("POST", "watch/start", json={}).json()["on"]
        wait_for(lambda: scene.stream.listeners)
        scene.spread(url, [1, 2])
        wait_for(lambda: first.call("GET", "watch/status").json()["events"] == 2)
        with second, subprocess.Popen([*FACTLIGHT, "worker"], env=environment(first.home, **env)) as worker:
            try:
                scene.stream.post(3, url)
                wait_for(lambda: second.call("GET", "watch").json()["stories"])  # only the worker checks
                assert len(scene.stream.queries) == 1
                for author in range(4, 200):
                    scene.stream.post(author, url)
                    time.sleep(0.004)
                    if author == 150:
                        first.kill()
                wait_for(lambda: second.call("GET", "watch/status").json()["events"] >= 199)
                wait_for(lambda: not second.call("GET", "watch/status").json()["waiting"])
                [story] = second.call("GET", "watch").json()["stories"]
                assert (story["posts"], authors(story)) == (199, list(range(1, 11)))
                assert scene.stream.listeners == 1

                second.call("POST", "watch/stop")
                wait_for(lambda: not scene.stream.listeners)
            finally:
                worker.terminate()
