"""A user with an empty home folder, whose downloads come from mirrors on loopback."""

import configparser
import json
import shlex
import subprocess
from contextlib import contextmanager

import requests

from tests import live
from tests.postgres import free_port

CHECK = {
    "@type": "ClaimReview",
    "url": "https://www.snopes.com/fact-check/cheese-bridge/",
    "claimReviewed": "The bridge at Marrowby is made of cheese",
    "author": {"@type": "Organization", "name": "Snopes"},
    "reviewRating": {"alternateName": "False"},
}


class Newcomer:
    def __init__(self, folder, site):
        self.user, self.port = folder / "José Díaz", free_port()
        self.home = self.user / "data folder"
        self.login_entry = self.user / ".config" / "autostart" / "factlight.desktop"
        self.url = f"http://127.0.0.1:{self.port}"
        lists = {
            "LIN": "domain,pc1\nrumours.example.com,0.05\nexample.org,0.9\n",
            "CRED1": "domain,category,credibility_score,sources\nrumours.example.com,fake,0.1,2\n",
            "CLAIMREVIEW": json.dumps({"dataFeedElement": [{"item": [CHECK]}]}),
        }
        # Empty variables keep the developer's own folders and systemd out of reach.
        away = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS")
        self.login = {"HOME": str(self.user), "HF_HUB_OFFLINE": "1"} | dict.fromkeys(away, "")
        self.env = self.login | {"FACTLIGHT_PORT": str(self.port)}
        self.env |= {f"FACTLIGHT_{name}_URL": site.serve(f"/{name}", rows) for name, rows in lists.items()}

    def run(self, *arguments, input="", **settings):
        return live.factlight(self.home, *arguments, env=self.env | settings, input=input)

    @contextmanager
    def logged_in(self):
        """Starts the server by the very command in the login entry, without the terminal's settings."""
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(self.login_entry, encoding="utf-8")
        command = shlex.split(entry["Desktop Entry"]["Exec"])
        server = subprocess.Popen(command, env=live.environment("", **self.login), stdout=subprocess.DEVNULL)
        try:
            live.wait_for(lambda: self.is_up() or server.poll() is not None)
            yield server
        finally:
            live.end_with_children(server.pid)

    def is_up(self):
        try:
            return requests.get(f"{self.url}/api/v1/health", timeout=60).ok
        except requests.ConnectionError:
            return False
