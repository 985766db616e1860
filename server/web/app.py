"""The app factory."""

from functools import partial
from importlib.metadata import version
from typing import Any

from apiflask import APIFlask
from flask import Response, send_from_directory
from flask.typing import ResponseReturnValue
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from ml.schema.inputs import MAX_BODY_BYTES
from server import logs
from server.discovery import modules
from server.home import open_home
from server.settings import Settings
from server.setup import extension
from server.web import errors, large_bodies, openapi
from server.web.bodies import BodyParser
from server.web.security import access, origins


class _App(APIFlask):
    def dispatch_request(self, *context: Any) -> ResponseReturnValue:
        return large_bodies.run_limited(partial(super().dispatch_request, *context))

    def send_static_file(self, filename: str) -> Response:
        """The pages render results with the extension's own modules."""
        if filename.startswith("shared/"):
            return send_from_directory(extension.SOURCE / "shared", filename.removeprefix("shared/"))
        return super().send_static_file(filename)


def create_app(settings: Settings) -> APIFlask:
    app = _App(
        "server.web", title="Factlight", version=version("factlight"), docs_path=None, json_errors=False
    )
    app.json = BodyParser(app)
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        OPENAPI_VERSION="3.1.0",
        AUTO_404_RESPONSE=False,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
    )
    open_home(settings, app)

    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())
    logs.log_requests(app)
    app.before_request(origins.refuse_foreign)
    app.before_request(access.authorize)
    app.after_request(origins.add_security_headers)
    app.jinja_env.globals.update(csrf_token=access.csrf_token, caller=access.caller)
    errors.register(app)

    for module in modules("server.web.api"):
        app.register_blueprint(module.blueprint, url_prefix="/api/v1")
    for module in modules("server.web.pages"):
        app.register_blueprint(module.blueprint)
    app.spec_processor(openapi.complete)
    access.requires("reader")(app.view_functions["openapi.spec"])
    return app
