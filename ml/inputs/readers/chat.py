"""A chat's messages as parts. The readers of text, JSON and pages come here when they find a chat."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ml.inputs.chats.greetings import is_greeting
from ml.inputs.chats.message import Message
from ml.inputs.messages import claim_in, links_in
from ml.inputs.readers.base import Context, File
from ml.schema.parts import Part

_ABSENT = "{name} is named in the chat, but did not come with it. Export the chat with its media, as a .zip."


def chat_parts(chat: Iterable[Message], export: File | None, context: Context) -> Iterator[Part | File]:
    """A part for each link, attachment and message that could hold a claim. The rest are counted."""
    messages, tally, seen = list(chat), context.tally, set[str]()
    named = {"id": export.name} if export else {}
    context.claimed.update([export.path.resolve()] if export else [])
    for number, message in enumerate(messages):
        when = message.when or "an unknown time"
        words = claim_in(message.text)
        words = "" if is_greeting(words) else words
        links = dict.fromkeys([*links_in(message.text), *links_in(" ".join(message.links))])
        found = [("text", words, f"Message of {when}")] if words else []
        found += [("url", link, f"Link of {when}") for link in links]
        for key, value, part in found:
            if value in seen:
                tally.repeats += 1
            else:
                seen.add(value)
                yield Part(
                    {**named, key: value, "part": part} | ({"origin": "chat"} if key == "text" else {})
                )
        for name in message.attachments:
            part = f"File of {when}"
            if export and (path := _beside(export, name)):
                if path in context.claimed:  # also ends a chat that attaches itself
                    tally.repeats += 1
                    continue
                context.claimed.add(path)
                shown = Path(export.name).parent.joinpath(name).as_posix()
                yield export.inner(path, shown, number, len(messages))._replace(part=part)
            else:
                yield Part({"id": name, "part": part, "origin": "chat"}, error=_ABSENT.format(name=name))
        if export:
            context.claimed.update(filter(None, (_beside(export, name) for name in message.previews)))
        tally.omitted += message.lacks_attachment
        tally.greetings += not (found or message.attachments or message.lacks_attachment)


def _beside(export: File, name: str) -> Path | None:
    """Anyone can write a chat, so it may name only files in its own folder."""
    folder = export.path.parent.resolve()
    try:
        path = (folder / name).resolve()
        return path if path.is_relative_to(folder) and path.is_file() else None
    except (OSError, ValueError):
        return None
