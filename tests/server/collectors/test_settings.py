import os
import subprocess
import sys

import pytest

from ml.support.errors import InputError
from server.collectors.settings import load_settings, save_settings


def test_connecting_needs_no_restart_and_shows_no_secret(app, client, cli, tmp_path):
    def ready():
        reply = client.get("/api/v1/collect/platforms")
        assert "pa$s" not in reply.text
        return [state["name"] for state in reply.json["platforms"] if state["ready"]]

    home = tmp_path / "home"
    (home / "settings.env").write_text("FACTLIGHT_PORT=9000\n")
    assert ready() == []
    assert "pa$s" not in cli("connect", "bluesky", input="me.test\npa$s 'w#rd\n").output
    assert ready() == ["bluesky"]
    assert load_settings(home).bluesky_password.get_secret_value() == "pa$s 'w#rd"
    assert os.name == "nt" or (home / "settings.env").stat().st_mode & 0o077 == 0
    assert "factlight connect x" in cli("collect").stdout
    cli("connect", "bluesky", "--remove")
    assert ready() == []
    assert "FACTLIGHT_PORT=9000" in (home / "settings.env").read_text()


def test_the_environment_wins_over_the_file(tmp_path, monkeypatch):
    save_settings(tmp_path, {"x_daily_cap": "7", "mastodon_url": "social.example/"})
    monkeypatch.setenv("FACTLIGHT_X_DAILY_CAP", "0")
    settings = load_settings(tmp_path)
    assert (settings.x_daily_cap, settings.mastodon_url) == (0, "https://social.example")


@pytest.mark.parametrize(
    "name, value",
    [("x_bearer_token", "two\nlines"), ("x_daily_cap", "-1.5"), ("x_daily_cap", "nan"), ("host", "anywhere")],
)
def test_a_bad_setting_is_named_but_neither_quoted_nor_saved(tmp_path, name, value):
    with pytest.raises(InputError, match=name) as refusal:
        save_settings(tmp_path, {name: value})
    assert value not in str(refusal.value)
    assert not (tmp_path / "settings.env").exists()


def test_no_client_library_is_imported_until_it_is_used():
    libraries = {"tweepy", "mastodon"}
    code = f"import sys, server.collectors.platforms; print({libraries} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
