import socket

import pytest
import schemathesis
from hypothesis import given, settings, strategies
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from server.web.security import tokens

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(autouse=True)
def _only_loopback_resolves(monkeypatch):
    """Generated links must reach nobody."""
    resolve = socket.getaddrinfo

    def loopback_only(host, port, *arguments, **options):
        if host != "127.0.0.1" or port in (80, 443):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve(host, port, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


def test_no_reply_fails_or_departs_from_the_openapi_file(make_app, records, pytestconfig):
    app = make_app(allow_loopback_fetch=False)
    schema = schemathesis.openapi.from_wsgi("/openapi.json", app)
    schema.validate()
    succeeded = set()
    for found in schema.get_all_operations():
        operation = found.ok()
        with app.app_context():
            headers = {"Authorization": f"Bearer {tokens.create('admin', 'fuzzer')}"}

        cases = strategies.one_of(
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        )

        @settings(max_examples=pytestconfig.getoption("fuzz"))
        @given(case=cases, headers=strategies.just(headers))
        def answers(case, headers):
            case.headers.pop("Authorization", None)
            if case.call_and_validate(headers=headers, checks=CHECKS).status_code < 300:
                succeeded.add(case.path)

        answers()
    assert {"/api/v1/check/batch", "/api/v1/accounts/lookup", "/api/v1/admin/retrain"} <= succeeded
