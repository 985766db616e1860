"""Real Chromium with the built extension. It can reach one Factlight server, and pages that we supply."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.live import wait_for

DEFAULT_SERVER = "127.0.0.1:8765"


class Chromium:
    def __init__(self, context):
        self.context = context
        self.requests = []
        context.set_default_timeout(60_000)
        context.on("request", lambda request: self.requests.append(request))
        worker = next(iter(context.service_workers), None) or context.wait_for_event("serviceworker")
        self.origin = f"chrome-extension://{urlsplit(worker.url).hostname}"
        # The first-run page stays open, as a place from which to call the browser's extension APIs.
        self.home = context.new_page()
        self.welcome = self.until(lambda: next((p for p in context.pages if "welcome" in p.url), None))
        self.welcome.wait_for_load_state()

    def until(self, condition):
        """Playwright hears of events only during a call, so each try makes one."""
        return wait_for(lambda: self.home.evaluate("0") or condition(), 60)

    def api(self, expression, argument=None):
        return self.welcome.evaluate(expression, argument)

    def configure(self, **settings):
        self.api("settings => chrome.storage.local.set(settings)", settings)

    def open(self, url, html, headers=None):
        page = self.context.new_page()
        page.tab = self.api("chrome.tabs.query({}).then(tabs => Math.max(...tabs.map(tab => tab.id)))")
        reply = {"body": html, "content_type": "text/html; charset=utf-8", "headers": headers}
        page.route("**", lambda route: route.fulfill(**reply), times=1)
        page.goto(url)
        return page

    def open_own(self, name):
        page = self.context.new_page()
        page.goto(f"{self.origin}/pages/{name}.html")
        return page

    def popup(self, page):
        """Playwright cannot see the toolbar's bubble, so the same page opens in a background tab."""
        popup = self.context.new_page()
        popup.set_viewport_size({"width": 380, "height": 600})
        self.api("tab => chrome.tabs.update(tab, {active: true})", page.tab)
        popup.goto(f"{self.origin}/pages/popup.html")
        return popup

    def title(self, page):
        return self.api("tabId => chrome.action.getTitle({tabId})", page.tab)

    def state(self, page):
        ask = "tab => chrome.tabs.sendMessage(tab, {type: 'state'}).then(r => r.value.state, () => null)"
        return self.api(ask, page.tab)

    def outcome(self, page):
        """The tab's state, once it has been checked or passed over."""

        def settled():
            state = self.state(page)
            return (
                state and state["phase"] != "checking" and "loading" not in state.get("reason", "") and state
            )

        return self.until(settled)

    def sent(self, path):
        self.home.evaluate("0")
        return [r.post_data_json for r in self.requests if urlsplit(r.url).path == f"/api/v1/{path}"]

    def stop_worker(self):
        session = self.context.new_cdp_session(self.home)
        states = []
        session.on(
            "ServiceWorker.workerVersionUpdated",
            lambda e: states.extend(v["runningStatus"] for v in e["versions"]),
        )
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        self.until(lambda: "stopped" in states)
        session.detach()

    def reset(self):
        for page in self.context.pages:
            if page not in (self.home, self.welcome):
                page.close()
        self.api("chrome.storage.local.clear()")
        self.context.unroute_all()
        self.requests.clear()


@contextmanager
def launch(executable, extension, profile, port, **options):
    """The extension's default address leads to the server on `port`, so it runs with no settings."""
    rules = f"MAP {DEFAULT_SERVER} 127.0.0.1:{port}, MAP * ~NOTFOUND"
    arguments = [
        f"--disable-extensions-except={extension}",
        f"--load-extension={extension}",
        f"--host-resolver-rules={rules}",
        "--disable-background-networking",
        "--no-proxy-server",
        "--disable-gpu",
    ]
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=executable, args=arguments, **options
        )
        try:
            yield Chromium(context)
        finally:
            context.close()
