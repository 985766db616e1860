"""Parsing JSON bodies, refusing those that would cost far more to parse than to send."""

import json
from typing import Any

from flask import abort
from flask.json.provider import DefaultJSONProvider

MAX_CONTAINERS = 1_000_000
MAX_VALUES = 3_000_000


class BodyParser(DefaultJSONProvider):
    sort_keys = False

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        body = s if isinstance(s, bytes) else s.encode()
        if body.count(b"{") + body.count(b"[") > MAX_CONTAINERS or body.count(b",") > MAX_VALUES:
            abort(400, "The JSON body holds too many values. Send it in smaller batches.")
        try:
            return json.loads(body, **kwargs)
        except RecursionError:
            abort(400, "The JSON body is nested too deeply.")
        except ValueError as error:
            abort(400, f"The body is not valid JSON: {error}")
