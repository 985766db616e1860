"""Installs Factlight outside the checkout, as a user would, and runs the main job there.

python -m tests.installed             from a wheel built now
python -m tests.installed --git       from this repository's last commit
python -m tests.installed --train     with torch as well, which takes minutes more
python -m tests.installed --portable  without the part that needs Chromium
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import requests
from playwright.sync_api import expect

from tests import live
from tests.examples import SOBER, beat
from tests.extension import chromium, sites
from tests.server.reading.site import Site
from tests.server.setup.newcomer import Newcomer

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*arguments, **options):
    result = live.factlight(Path("home").resolve(), *arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def try_base_install():
    Path("article.txt").write_text(f"{SOBER['title']}\n\n{SOBER['text']}", encoding="utf-8")
    assert json.loads(run("check", "article.txt", "--format", "jsonl"))["verdict"] == "no_warning"
    script = "import factlight, pathlib; print(factlight.check(pathlib.Path('article.txt'))[0].verdict)"
    python = [Path(live.FACTLIGHT[0]).with_name("python"), "-c", script]
    assert subprocess.check_output(python, env=live.environment("home"), text=True).strip() == "no_warning"
    assert Path(run("extension").strip(), "manifest.json").is_file()
    assert '".[desktop]"' in live.factlight("home", "desktop").stderr  # so Qt is not in the base install
    run("import", "corpus", beat(Path("beat")))
    with live.LiveServer(Path("home").resolve()) as server, requests.Session() as browser:
        browser.get(server.sign_in_link)
        for page in ("/", "/admin/models", "/static/base.css", "/openapi.json"):
            browser.get(server.url + page).raise_for_status()
        job = f"jobs/{server.call('POST', 'admin/retrain').json()['id']}"
        ended = live.wait_for(
            lambda: (s := server.call("GET", job).json())["state"] in ("done", "failed") and s
        )
        assert '"train" extra' in ended["result"]["reason"], ended  # nor is torch
        assert server.call("POST", "check", json=SOBER).json()["model"].endswith(ended["result"]["version"])


def try_setting_up_once():
    """After `factlight setup --yes` and a login, the browser shows a site's rating with no other step."""
    browser_path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert browser_path, "This needs Chromium. Install it with: make system-packages"
    with Site() as mirrors:
        newcomer = Newcomer(Path.cwd(), mirrors)
        done = newcomer.run("setup", "--yes")
        assert done.returncode == 0, done.stdout + done.stderr
    assert str(Path(live.FACTLIGHT[0]).parent) in newcomer.login_entry.read_text(encoding="utf-8")
    folder = newcomer.home / "extension" / "factlight"
    with newcomer.logged_in(), chromium.launch(browser_path, folder, "profile", newcomer.port) as browser:
        page = browser.open("https://rumours.example.com/news/library-hours", sites.article(sites.REAL))
        popup = browser.popup(page)
        rating = popup.locator(".panel", has_text="Rated low").get_by_text("rumours.example.com is rated")
        expect(rating).to_be_visible(timeout=60_000)
        expect(browser.welcome.get_by_text("Your server is running")).to_be_visible(timeout=60_000)
        assert browser.welcome.get_by_role("button", name="Set up").count() == 0


def try_extras():
    run("evaluate", "beat", "--recipe", "detector", "--only-folds", "1", "--no-curves", "--cache", "cache")
    assert Path("evaluation.html").is_file()
    offscreen = live.environment(
        Path("desk").resolve(), QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=str(Path.cwd())
    )
    with subprocess.Popen([*live.FACTLIGHT, "desktop"], env=offscreen) as app:
        try:
            live.wait_for(lambda: Path("desk", "owner.token").exists() or app.poll() is not None)
            assert app.poll() is None, "the desktop app did not stay open"
        finally:
            live.end_with_children(app.pid)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        if "--git" in sys.argv:
            source = f"git+{ROOT.as_uri()}"
        else:
            subprocess.run([*UV, "build", "--wheel", "--out-dir", scratch, ROOT], check=True)
            source = next(Path(scratch).glob("*.whl")).as_uri()
        subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
        scripts = Path(scratch, "env", "Scripts" if os.name == "nt" else "bin")
        live.FACTLIGHT[:] = [str(scripts / "factlight")]
        install = [*UV, "pip", "install", "--python", "env", "--constraints", ROOT / "requirements.lock"]
        subprocess.run([*install, "--compile-bytecode", f"factlight @ {source}"], check=True)
        try_base_install()
        # On another system, setting up would change the developer's own login.
        if sys.platform == "linux" and "--portable" not in sys.argv:
            try_setting_up_once()
            print("After setup and a login, Chromium showed a site's rating.")
        extras = "desktop"
        if "--train" in sys.argv:
            subprocess.run(
                [scripts / "python", "-m", "pip", "install", "--quiet", "torch==2.13.0"], check=True
            )
            extras += ",train"
        subprocess.run([*install, f"factlight[{extras}] @ {source}"], check=True)
        try_extras()
        os.chdir(ROOT)
    print("The installed package ran check, serve, retrain, extension, evaluate and desktop.")


if __name__ == "__main__":
    main()
