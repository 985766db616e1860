"""Connecting a platform over HTTP."""

import pytest

from server.collectors.settings import load_settings

LOGIN = {"mastodon_url": "https://one.example", "mastodon_token": "made-up-token"}


@pytest.fixture
def put(client, admin):
    return lambda answers, name="mastodon", headers=admin: client.put(
        f"/api/v1/admin/platforms/{name}", json={"answers": answers}, headers=headers
    )


def test_a_secret_is_never_returned_and_never_follows_a_new_server(put, client, admin, tmp_path):
    assert put(LOGIN).status_code == 204
    assert load_settings(tmp_path / "home").mastodon_token.get_secret_value() == "made-up-token"
    listed = client.get("/api/v1/admin/platforms", headers=admin).text
    assert "one.example" in listed and "made-up-token" not in listed
    put({"mastodon_url": "https://two.example"})
    assert load_settings(tmp_path / "home").mastodon_token is None


@pytest.mark.parametrize(
    "answers",
    [
        {"x_url": "https://elsewhere.example"},
        LOGIN | {"mastodon_token": "made-up\nFACTLIGHT_PORT=1"},
        LOGIN | {"mastodon_token": "made-up-${FACTLIGHT_X_BEARER_TOKEN}"},
        LOGIN | {"mastodon_token": "made-up-é"},
    ],
)
def test_a_bad_answer_is_refused_without_being_quoted(put, answers, tmp_path):
    refusal = put(answers)
    assert refusal.status_code == 422 and "made-up" not in refusal.text
    assert load_settings(tmp_path / "home").mastodon_url is None


def test_it_takes_an_admin_and_a_known_platform(put, headers_for):
    assert put(LOGIN, headers=headers_for("analyst")).status_code == 403
    assert put(LOGIN, name="elsewhere").status_code == 404
