"""One message of a chat, whichever app exported it."""

from typing import NamedTuple


class Message(NamedTuple):
    when: str  # as the export writes it
    text: str
    links: tuple[str, ...] = ()  # those behind its words
    attachments: tuple[str, ...] = ()  # paths from the export's folder
    previews: tuple[str, ...] = ()  # small copies of the attachments, and stickers; not worth reading
    lacks_attachment: bool = False  # the chat was exported without its media
