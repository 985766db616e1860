"""Getting the models' published files, from their hub or from a folder."""

import os
from collections.abc import Callable
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

from ml.support.errors import InputError

_TIMEOUT_SECONDS = 30
_ATTEMPTS = 3


class File(NamedTuple):
    repository: str
    revision: str
    name: str
    size: int
    sha256: str


class Source(NamedTuple):
    weights: File
    tokenizer: File


def _source(repository: str, revision: str, weights: tuple[int, str], tokenizer: tuple[int, str]) -> Source:
    return Source(
        File(repository, revision, "model.safetensors", *weights),
        File(repository, revision, "tokenizer.json", *tokenizer),
    )


ENCODER = _source(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    (470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
    (9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
)
ENTAILMENT = _source(
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    (557_652_046, "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e"),
    (16_331_396, "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810"),
)
FILES = (*ENCODER, *ENTAILMENT)


def in_folder(folder: Path, file: File) -> Path:
    """Found by content, so the copies of the repositories may have any names and layout."""
    for path in folder.rglob(file.name):
        if _is_whole(path, file):
            return path
    raise InputError(
        f"{folder} has no whole copy of {file.name} from {file.repository} at revision {file.revision}."
    )


def in_hub_cache(file: File) -> Path | None:
    """Another program on this machine may have fetched it already."""
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(file.repository, file.name, revision=file.revision)
    return Path(found) if isinstance(found, str) else None


def download(file: File, folder: Path, report: Callable[[int], None]) -> Path:
    """Carries on from what an earlier run left in the folder, which the hub's own client does not do."""
    import httpx
    from huggingface_hub import constants

    if constants.HF_HUB_OFFLINE:
        raise InputError("HF_HUB_OFFLINE forbids fetching the models.")
    path = folder / file.sha256
    path.touch()
    failure = "The download broke off"
    for _ in range(_ATTEMPTS):
        if (before := path.stat().st_size) >= file.size:
            break
        try:
            _fetch_rest(_address(file), path, report)
        except httpx.HTTPError as error:
            failure = f"The model hub did not send {file.repository} ({type(error).__name__})"
        if path.stat().st_size == before:
            break
    if path.stat().st_size < file.size:
        raise InputError(f"{failure}.")
    if not _is_whole(path, file):
        path.unlink()
        raise InputError(f"The model hub sent a damaged {file.name} for {file.repository}.")
    return path


def probe() -> str:
    """Asks the hub about each file, and downloads none."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import get_hf_file_metadata

    for file in FILES:
        try:
            get_hf_file_metadata(_address(file))
        except Exception as error:  # each of the client's transports raises its own errors
            raise InputError(
                f"The model hub did not offer {file.repository} ({type(error).__name__})."
            ) from None
    return f"The model hub offers the claim models ({sum(file.size for file in FILES) / 1e6:,.0f} MB)."


def _address(file: File) -> str:
    from huggingface_hub import hf_hub_url

    return hf_hub_url(file.repository, file.name, revision=file.revision)


def _fetch_rest(address: str, path: Path, report: Callable[[int], None]) -> None:
    import httpx

    headers = {"Accept-Encoding": "identity"}
    if held := path.stat().st_size:
        headers["Range"] = f"bytes={held}-"
    with httpx.stream(
        "GET", address, headers=headers, follow_redirects=True, timeout=_TIMEOUT_SECONDS
    ) as reply:
        reply.raise_for_status()
        with path.open("ab" if reply.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as out:
            for chunk in reply.iter_bytes():
                out.write(chunk)
                report(out.tell())


def _is_whole(path: Path, file: File) -> bool:
    if not path.is_file() or path.stat().st_size != file.size:
        return False
    with path.open("rb") as content:
        return file_digest(content, "sha256").hexdigest() == file.sha256
