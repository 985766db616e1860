"""This machine's copy of the models that read claims."""

from collections.abc import Callable
from pathlib import Path

from ml.claims.models.runtime import Models, default_cache_folder, models_in
from ml.support.errors import InputError
from server.settings import current_settings


def current_models() -> Models | None:
    """None until they are fetched. It loads nothing: a model loads when it is first given a text."""
    models = _configured()
    return models if models and models.are_ready() else None


def fetch_models(progress: Callable[[float, str], None], folder: Path | None = None) -> Models:
    """From the hub, or from the user's copies in `folder`. Raises InputError with the cause."""
    if (models := _configured()) is None:
        raise InputError("FACTLIGHT_MODEL_CACHE is off.")
    if not models.are_ready():
        from ml.claims.models.building import install  # ONNX is slow to import

        install(models, progress, folder)
    return models


def _configured() -> Models | None:
    folder = current_settings().model_cache
    if folder == "off":
        return None
    return models_in(Path(folder).expanduser() if folder else default_cache_folder())
