import pytest

from tests.examples import track_records


@pytest.fixture
def api(client, admin):
    """Calls the API as an admin, and fails unless the call succeeds."""

    def call(method, path, body=None, **options):
        reply = client.open(f"/api/v1/{path}", method=method, json=body, headers=admin, **options)
        assert reply.status_code < 300, reply.text
        return reply.json if reply.data else None

    return call


@pytest.fixture
def records(cli, tmp_path):
    folder = track_records(tmp_path / "records")
    assert cli("import", "corpus", folder).exit_code == 0
    return folder


@pytest.fixture
def account(api):
    return lambda name: api("POST", "accounts/lookup", {"accounts": [name], "stories": True})["results"][0]
