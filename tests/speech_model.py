"""The smallest Whisper, converted once on each machine by the code that installs the users' model."""

import pytest

from ml.claims.models.runtime import default_cache_folder
from ml.claims.models.sources import File

TINY = File(
    "openai/whisper-tiny",
    "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "model.safetensors",
    151_061_672,
    "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
)


@pytest.fixture(scope="session")
def tiny_whisper():
    from server.checking.speech_model import install

    folder = default_cache_folder() / "whisper-tiny"
    install(TINY, folder, lambda done, message: None)
    return folder
