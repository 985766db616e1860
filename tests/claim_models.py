"""The real claim models, built once on each machine. A test has none unless it asks for `claim_models`."""

import pytest

from ml.claims.models.runtime import default_cache_folder, models_in


@pytest.fixture(scope="session")
def built_models():
    models = models_in(default_cache_folder())
    if not models.are_ready():
        from ml.claims.models.building import install

        install(models, lambda done, text: None)
    return models


@pytest.fixture
def claim_models(built_models, monkeypatch):
    """Name it before `app`, `cli` or `live_server`, which read their settings when they are made."""
    monkeypatch.setenv("FACTLIGHT_MODEL_CACHE", str(built_models.folder.parent))
    return built_models
