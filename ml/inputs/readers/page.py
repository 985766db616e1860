"""A saved web page, or Telegram's messages.html."""

from collections.abc import Iterator

from ml.inputs.chats import telegram
from ml.inputs.readers.base import Context, File, Reader
from ml.inputs.readers.chat import chat_parts
from ml.inputs.tables.files import read_page
from ml.schema.parts import Part


def read(file: File, context: Context) -> Iterator[Part | File]:
    html = read_page(file.path)
    if telegram.is_page_export(html):
        context.claimed.update(file.path.resolve().with_name(name) for name in telegram.PAGE_ASSETS)
        yield from chat_parts(telegram.page_messages(html), file, context)
    else:
        yield Part({"id": file.name, "html": html})


READER = Reader({"text/html": (".html", ".htm", ".xhtml")}, read)
