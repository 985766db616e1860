"""Logs as JSON lines that hold no article link or text."""

import json
import logging
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from time import perf_counter
from traceback import extract_tb

from flask import Flask, Response, g, request

log = logging.getLogger("server.requests")

FILE_BYTES, OLD_FILES = 2_000_000, 3


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # Libraries put links and text into their messages, and so do exceptions: keep only where and what.
        ours = record.name.startswith("server.")
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage() if ours else f"{record.module}:{record.lineno}",
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            entry["exception"] = record.exc_info[0].__name__
            entry["trace"] = [f"{f.filename}:{f.lineno} {f.name}" for f in extract_tb(record.exc_info[2])]
        return json.dumps(entry)


def configure(level: int = logging.INFO, file: Path | None = None) -> None:
    handler: logging.Handler = logging.StreamHandler()
    if file:
        handler = RotatingFileHandler(file, maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8")
    handler.setFormatter(JsonLines())
    handler.addFilter(lambda record: record.name.startswith("server") or record.levelno >= logging.ERROR)
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logging.getLogger("server").setLevel(level)


def log_requests(app: Flask) -> None:
    @app.before_request
    def start() -> None:
        g.started = perf_counter()

    @app.after_request
    def finish(response: Response) -> Response:
        fields = {
            "method": request.method,
            "route": request.url_rule and request.url_rule.rule,  # the pattern, not what was asked for
            "status": response.status_code,
            "ms": round(1000 * (perf_counter() - g.started), 1),
        }
        log.info("request", extra={"fields": fields})
        return response
