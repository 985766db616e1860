"""JSON and JSON Lines with the keys of the HTTP body, or Telegram's result.json."""

from collections.abc import Iterator

import orjson

from ml.inputs.chats import telegram
from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.readers.chat import chat_parts
from ml.inputs.tables.files import read_lines, read_text
from ml.inputs.tables.rows import json_line_rows, json_row
from ml.schema.inputs import MAX_BODY_BYTES
from ml.schema.parts import Part
from ml.support.errors import InputError


def read(file: File, context: Context) -> Iterator[Part | File]:
    if file.path.suffix.lower() != ".json":
        yield from json_line_rows(read_lines(file.path, is_json=True), file.name)
        return
    try:
        value = orjson.loads(read_text(file.path, MAX_BODY_BYTES, is_json=True))
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{file.name} is not valid JSON: {error}. With one object a line, name it .jsonl."
        ) from None
    if telegram.is_json_export(value):
        yield from chat_parts(telegram.json_messages(value, file.name), file, context)
        return
    items = value.get("articles", [value]) if isinstance(value, dict) else value
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        yield json_row(item, f"{file.name}, item {number}")


READER = Reader({"application/jsonl": (".jsonl", ".ndjson"), "application/json": (".json",)}, read)
