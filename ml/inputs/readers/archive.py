"""A zip file, such as WhatsApp's export with media. It is read as the folder that it unpacks to."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from lzma import LZMAError
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile, ZipInfo

from ml.inputs.readers import folder
from ml.inputs.readers.base import Context, File, Reader
from ml.schema.parts import Part
from ml.support.errors import InputError

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_FILES = 20_000
# Media hardly shrink and chats by about five times, so a zip that shrank by more was built to fill a disk.
_MAX_RATIO, _SMALL_BYTES = 100, 50_000_000
_UNPACKING_ERRORS = (BadZipFile, EOFError, LZMAError, NotImplementedError, OSError, ValueError, zlib.error)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def read(file: File, context: Context) -> Iterator[Part | File]:
    if file.archives:
        raise InputError(f"{file.name} is a zip file within a zip file. Unpack it, and check it by itself.")
    with _opened(file) as archive, TemporaryDirectory(prefix="factlight-") as unpacked:
        damaged = []
        for member in _members(archive, file):
            context.progress(file.at(0), f"Unpacking {file.name}")
            member.filename = _name(member)
            try:
                archive.extract(member, unpacked)  # keeps within the folder, and to the declared size
            except _UNPACKING_ERRORS:
                damaged.append(member.filename)
        damaged_paths = {Path(unpacked, name) for name in damaged}
        for path in Path(unpacked).rglob("*"):
            if path in damaged_paths and path.is_file():
                path.unlink()
        yield from (Part({"id": name}, error=f"{name} is damaged in {file.name}.") for name in damaged)
        if not damaged or any(path.is_file() for path in Path(unpacked).rglob("*")):
            yield from folder.read(file._replace(path=Path(unpacked), archives=1), context)


def _opened(file: File) -> ZipFile:
    try:
        return ZipFile(file.path)
    except _UNPACKING_ERRORS:
        raise InputError(f"{file.name} is damaged or cut short, and cannot be unpacked.") from None


def _members(archive: ZipFile, file: File) -> list[ZipInfo]:
    members = [member for member in archive.infolist() if member.filename and not member.is_dir()]
    size = sum(member.file_size for member in members)
    if len(members) > MAX_FILES:
        raise InputError(f"{file.name} holds more than {MAX_FILES:,} files. Unpack it, and check the folder.")
    if size > min(MAX_UNPACKED_BYTES, max(_SMALL_BYTES, _MAX_RATIO * file.path.stat().st_size)):
        raise InputError(
            f"{file.name} is too large: it would unpack to {size // 1_000_000:,} MB. The limit is "
            f"{MAX_UNPACKED_BYTES // 1_000_000:,} MB, and {_MAX_RATIO} times the zip file's own size."
        )
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise InputError(f"{file.name} needs a password. Unpack it, and check the folder.")
    return members


def _name(member: ZipInfo) -> str:
    """Apple's zip files have UTF-8 names, and do not say so."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


READER = Reader({"application/zip": (".zip",)}, read)
