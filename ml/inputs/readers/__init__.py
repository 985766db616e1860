"""One reader for each kind of file. To add a kind, write a module with a `READER`, and list it here."""

from pathlib import Path

from ml.inputs.readers import archive, folder, json, page, pdf, picture, recording, table, text
from ml.inputs.readers.base import Reader

READERS = (
    table.READER,
    page.READER,
    json.READER,
    text.READER,
    picture.READER,
    pdf.READER,
    recording.READER,
    archive.READER,
    folder.READER,
)
SUFFIXES = tuple(suffix for reader in READERS for suffix in reader.suffixes)
MEDIA_SUFFIXES = tuple(suffix for reader in READERS if reader.origin for suffix in reader.suffixes)
TABLE_SUFFIXES = table.READER.suffixes

_BY_MEDIA_TYPE = {media_type: reader for reader in READERS for media_type in reader.media_types}
_BY_SUFFIX = {suffix: reader for reader in READERS for suffix in reader.suffixes}


def reader_for(path: Path) -> Reader | None:
    """Media go by their first bytes, since apps rename and convert them. Text has no signature."""
    if path.is_dir():
        return folder.READER
    named = _BY_SUFFIX.get(path.suffix.lower())
    if named and not named.origin:
        return named
    import filetype

    found = _BY_MEDIA_TYPE.get(filetype.guess_mime(path))
    # Documents of many kinds are zip files inside.
    return named if found is None or (found is archive.READER and path.suffix) else found
