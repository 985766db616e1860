"""A path or an address, as a local file. Only the operator names these, so any host will do."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.parse import urlsplit

from ml.inputs.urls import host_of, valid_url
from ml.support.errors import InputError
from server.jobs.waiting import while_waiting
from server.settings import current_settings, is_loopback

SILENCE_SECONDS = 60
MAX_SECONDS = 3 * 3600

Progress = Callable[[float, str], None]


def is_address(origin: str) -> bool:
    return re.match(r"https?://", origin, re.IGNORECASE) is not None


def may_be_loopback(address: str) -> bool:
    """The operator may name a mirror on this machine."""
    named_so = bool(valid_url(address)) and is_loopback(urlsplit(address).hostname or "")
    return named_so or current_settings().allow_loopback_fetch


def name_of(address: str) -> str:
    """Never the whole address, which may hold a key."""
    return host_of(address) if valid_url(address) else "A feed whose address is not valid"


@contextmanager
def local_copy(origin: str, max_bytes: int, progress: Progress) -> Iterator[Path]:
    if is_address(origin):
        with TemporaryDirectory(prefix="factlight-") as folder:
            path = Path(folder, "download")
            _download(origin, path, max_bytes, progress)
            yield path
        return
    path = Path(origin).expanduser()
    try:
        path.open("rb").close()
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from None
    if path.stat().st_size > max_bytes:
        raise _too_large(max_bytes)
    yield path


@contextmanager
def first_bytes(address: str, size: int) -> Iterator[Path]:
    """The start of a download, as a file."""
    with TemporaryDirectory(prefix="factlight-") as folder:
        path = Path(folder, "download")
        with path.open("wb") as file:
            for chunk, _ in _chunks(address, sys.maxsize):
                file.write(chunk)
                if file.tell() >= size:
                    break
        yield path


def _download(address: str, path: Path, max_bytes: int, progress: Progress) -> None:
    """`progress` is also called while the server is silent, so that a cancel need not wait for it."""
    chunks, done = _chunks(address, max_bytes), 0.0
    with path.open("wb") as file:
        while arrived := while_waiting(partial(next, chunks, None), partial(progress, done, "Downloading")):
            chunk, done = arrived
            file.write(chunk)
            progress(done, "Downloading")


def _chunks(address: str, max_bytes: int) -> Iterator[tuple[bytes, float]]:
    """Each piece, and the share of the file that has come."""
    import requests
    import urllib3

    deadline, size = monotonic() + MAX_SECONDS, 0
    # No message quotes the address or the library's error, since an address may hold an API key.
    try:
        with requests.get(address, stream=True, timeout=SILENCE_SECONDS) as reply:
            if reply.status_code != 200:
                raise InputError(f"The download failed: the server answered {reply.status_code}.")
            length = reply.headers.get("Content-Length", "")
            expected = int(length) if length.isdecimal() else 0
            for chunk in reply.iter_content(1_000_000):
                size += len(chunk)
                if max(size, expected) > max_bytes:
                    raise _too_large(max_bytes)
                if monotonic() > deadline:
                    raise requests.Timeout
                yield chunk, min(size / (expected or max_bytes), 1)
    except requests.Timeout:
        raise InputError("The download took too long.") from None
    except requests.exceptions.SSLError:
        raise InputError("The server's security certificate could not be verified.") from None
    except requests.ConnectionError:
        raise InputError("The server could not be reached. Check the address and your connection.") from None
    except (requests.RequestException, urllib3.exceptions.HTTPError):
        raise InputError("The download was cut short, or the address is not valid.") from None


def _too_large(max_bytes: int) -> InputError:
    return InputError(f"The file is larger than {max_bytes // 1_000_000:,} MB.")
