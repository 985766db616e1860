"""Adding each route's role and the one error shape to the OpenAPI file."""

import re
from typing import Any

from flask import current_app

from server.web.errors import Fault
from server.web.security.access import access_of


def complete(spec: Any) -> Any:
    components = spec["components"]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    shape = {"type": "object", "properties": {"error": Fault.model_json_schema()}, "required": ["error"]}
    components["schemas"]["Error"] = shape
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for rule in current_app.url_map.iter_rules():
        access = access_of(rule.endpoint)
        operations = spec["paths"].get(re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule), {})
        for method in rule.methods or ():
            if access and (operation := operations.get(method.lower())):
                operation["description"] = (
                    f"{operation.get('description', '')}\n\nRole: {access.role}.".strip()
                )
                operation["security"] = [{"token": []}, *([{}] if access.role == "reader" else [])]
                operation["responses"]["4XX"] = {"description": "Refused, with the cause", "content": content}
                operation["responses"]["503"] = {"description": "The database is down", "content": content}
    return spec
