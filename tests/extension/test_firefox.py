import json
import shutil
import subprocess
import zipfile
from contextlib import contextmanager

from marionette_driver.marionette import Marionette

from server.setup.extension import write_archive
from tests.extension import feeds, records, sites
from tests.live import wait_for

UUID = "0a6b1f0e-5d0c-4f4b-8a55-3a1f6f0c9e11"
SHADOW = 'document.querySelector("factlight-ui[data-kind=%s]")?.shadowRoot'
ASK_TABS = """const [type, done] = arguments;
chrome.tabs.query({})
  .then(tabs => Promise.all(tabs.map(tab => chrome.tabs.sendMessage(tab.id, {type}).catch(() => null))))
  .then(replies => done(replies.filter(Boolean).map(reply => reply.value)))"""


@contextmanager
def firefox(profile, preferences):
    executable = shutil.which("firefox-esr") or shutil.which("firefox")
    assert executable, "This test needs Firefox. Install it with: make system-packages"
    profile.mkdir()
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [
        executable,
        "--headless",
        "--no-remote",
        "--marionette",
        "--remote-allow-system-access",
        "--profile",
        profile,
    ]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        port_file = profile / "MarionetteActivePort"
        driver = Marionette(port=int(wait_for(lambda: port_file.exists() and port_file.read_text().strip())))
        driver.start_session()
        yield driver
        driver.delete_session()
    finally:
        process.terminate()
        process.wait()


def test_an_article_a_feed_and_a_private_window(extension, server, news_site, tmp_path):
    def path(url):
        return url.removeprefix("https://herald.example")

    def run(script):
        return driver.execute_script(script)

    def ask_tabs(question):
        driver.switch_to_window(welcome_tab)
        return driver.execute_async_script(ASK_TABS, [question], sandbox=None)

    news_site.pages[path(sites.FALSE)] = sites.article(sites.FALSE)
    news_site.pages["/home"] = feeds.feed(
        feeds.x_post("hoaxer", f"{records.DEBUNKED} {feeds.x_link(sites.FALSE)}")
    )
    archive = write_archive(extension, "firefox")
    gecko = json.loads(zipfile.Path(archive, "manifest.json").read_bytes())["browser_specific_settings"][
        "gecko"
    ]
    preferences = {
        "extensions.webextensions.uuids": json.dumps({gecko["id"]: UUID}),
        "marionette.port": 0,
        # Loopback is reached directly. All else goes to our own site, which stands in as the proxy.
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": news_site.port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": news_site.port,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.socket.forcePort": f"8765={server.port}",
        "network.stricttransportsecurity.preloadlist": False,
        "dom.security.https_first": False,
        "dom.security.https_first_pbm": False,
    }
    with firefox(tmp_path / "profile", preferences) as driver:
        article_tab = driver.current_window_handle
        add_on = {"path": str(archive), "temporary": True}
        driver._send_message("Addon:Install", add_on | {"allowPrivateBrowsing": True})  # not in its helper
        welcome_tab = driver.open("tab")["handle"]
        driver.switch_to_window(welcome_tab)
        driver.navigate(f"moz-extension://{UUID}/pages/welcome.html")
        wait_for(lambda: "No site ratings are imported" in driver.page_source)
        driver.switch_to_window(article_tab)
        driver.navigate(sites.FALSE.replace("https:", "http:"))
        wait_for(lambda: "Likely false" in run(f"return {SHADOW % 'banner'}?.lastChild.textContent ?? ''"))
        assert run(f"return getComputedStyle({SHADOW % 'banner'}.lastChild).borderLeftWidth") == "5px"

        assert ask_tabs("markSentences")[0] > 0
        driver.switch_to_window(article_tab)

        driver.execute_script(
            "history.pushState(null, '', arguments[0]);"
            "document.querySelector('main').innerHTML = arguments[1]",
            [path(sites.SATIRE), sites.story(sites.SATIRE)],
        )
        wait_for(lambda: "Satire" in run(f"return {SHADOW % 'banner'}?.lastChild.textContent ?? ''"))

        driver.navigate("http://x.com/home")
        wait_for(
            lambda: run(f"return Boolean({SHADOW % 'badge'} && {SHADOW % 'link'} && {SHADOW % 'claim'})")
        )
        run(f"return {SHADOW % 'badge'}.lastChild").click()
        wait_for(lambda: "Tap water" in run(f"return {SHADOW % 'card'}?.lastChild.textContent ?? ''"))

        driver.switch_to_window(driver.open("window", private=True)["handle"])
        driver.navigate(sites.FALSE.replace("https:", "http:"))
        wait_for(lambda: "Nothing is sent from a private window" in str(ask_tabs("state")))
