"""This machine's copy of Whisper, which transcribes recordings."""

import shutil
from collections.abc import Callable
from pathlib import Path

from ml.claims.models import sources
from ml.claims.models.runtime import default_cache_folder
from ml.inputs.decoding.process import FOR_SPEECH
from ml.support.errors import InputError, has_extra, require_extra
from server.settings import current_settings

# The smallest Whisper that is of use outside western European languages, and still quick on two cores.
WEIGHTS = sources.File(
    "openai/whisper-small",
    "973afd24965f72e36ca33b3055d56a652f456b4d",
    "model.safetensors",
    966_995_080,
    "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
)
DOWNLOAD_MB = round(WEIGHTS.size / 1e6)

_SMALL_FILES = ("config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json")
_NEEDED = ("model.bin", "config.json", "tokenizer.json")

Progress = Callable[[float, str], None]


def model_folder() -> Path | None:
    """None until the model is installed."""
    folder = _configured()
    return folder if folder and all((folder / name).is_file() for name in _NEEDED) else None


def is_ready() -> bool:
    return has_extra("voice") and model_folder() is not None


def problem() -> str | None:
    """Why recordings cannot be read, and what to do."""
    try:
        require_extra("voice", "Listening to recordings")
        if model_folder() is None:
            _folder_to_install()
            return "Recordings are not read without the speech model. Run: factlight setup --only voice"
    except InputError as error:
        return str(error)
    return None


def download(progress: Progress = lambda done, message: None) -> None:
    """Carries on from an earlier try. Raises `InputError` with the cause."""
    require_extra("voice", "Listening to recordings")
    if model_folder() is None:
        install(WEIGHTS, _folder_to_install(), progress)


def install(weights: sources.File, folder: Path, progress: Progress) -> None:
    from filelock import FileLock

    work = folder.with_name(f"{folder.name}.draft")
    try:
        (draft := work / "converted").mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not (folder / _NEEDED[0]).exists():
                files = _published_files(weights, work, progress)
                convert = "ml.inputs.decoding.whisper_format:convert"
                try:
                    steps = FOR_SPEECH.run(
                        convert, files, str(draft), tick=lambda: progress(0.95, "Preparing the speech model")
                    )
                    list(steps)
                except InputError as error:
                    raise InputError(f"The speech model {error}") from None
                shutil.rmtree(folder, ignore_errors=True)
                draft.rename(folder)
            shutil.rmtree(work, ignore_errors=True)
    except OSError as error:
        raise InputError(f"The speech model could not be saved in {folder.parent}: {error}") from None


def _published_files(weights: sources.File, work: Path, progress: Progress) -> dict[str, str]:
    from huggingface_hub import hf_hub_download

    def report(received: int) -> None:
        progress(0.9 * received / weights.size, f"Fetching the speech model ({weights.size / 1e6:,.0f} MB)")

    report(0)
    files = {weights.name: str(sources.in_hub_cache(weights) or sources.download(weights, work, report))}
    try:
        return files | {
            n: hf_hub_download(weights.repository, n, revision=weights.revision) for n in _SMALL_FILES
        }
    except Exception as error:  # each of the client's transports raises its own errors
        raise InputError(
            f"The model hub did not send {weights.repository} ({type(error).__name__})."
        ) from None


def _configured() -> Path | None:
    settings = current_settings()
    if settings.speech_model:
        return settings.speech_model.expanduser()
    if settings.model_cache == "off":
        return None
    cache = Path(settings.model_cache).expanduser() if settings.model_cache else default_cache_folder()
    return cache / "whisper-small"


def _folder_to_install() -> Path:
    if own := current_settings().speech_model:
        raise InputError(
            f"FACTLIGHT_SPEECH_MODEL names {own}, which must hold a Whisper model in CTranslate2's format "
            f"({', '.join(_NEEDED)})."
        )
    if (folder := _configured()) is None:
        raise InputError("FACTLIGHT_MODEL_CACHE is off, so there is no speech model.")
    return folder
