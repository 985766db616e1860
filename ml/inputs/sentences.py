"""The one sentence splitter, for any script."""

import re

from sentencex import segment

# A line that the next one continues in lower case was only wrapped. Any other line break ends a sentence.
_LINE_END = re.compile(r"\n(?![ \t]*[a-zß-ÿа-я])")
_UNENCODABLE = re.compile("[\ud800-\udfff]")  # half an emoji, as left by a text cut short


def split_sentences(text: str, language: str | None = None) -> list[str]:
    """The sentences in order, each exactly as it stands in the text, without the space around it.

    `language` picks the abbreviations. A quotation of several sentences stays whole.
    """
    return [
        sentence
        for line in _LINE_END.split(_UNENCODABLE.sub("\ufffd", text))
        if line
        for piece in segment(language or "en", line)
        if (sentence := piece.strip())
    ]
