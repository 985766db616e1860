"""Whether a headline speaks in its outlet's own voice, by the words that it adds to a claim.

One word can hedge a headline, and the stance model sometimes reads past it. This linear model sees nothing
else. `ml.research.coverage.voice` fits it.
"""

import re
from functools import cache
from pathlib import Path
from zlib import crc32

import safetensors.numpy

from ml.claims.models.runtime import Floats

WEIGHTS = Path(__file__).with_name("voice.safetensors")
BUCKETS = 2**15
_TOKEN = re.compile(r"""[^\s?:,.'"‘’“”¿؟-]+|[?:,¿؟'"‘“]""")


def is_own_voice(headline: str, claim: str) -> bool:
    model = _model()
    return bool(model["words"][added_words(headline, claim)].sum() + model["bias"][0] > 0)


def added_words(headline: str, claim: str) -> list[int]:
    """Small words and punctuation count too."""
    added = _features(headline) - _features(claim)
    return sorted({crc32(feature.encode(errors="replace")) % BUCKETS for feature in added})


def _features(text: str) -> set[str]:
    tokens = _TOKEN.findall(text.casefold()) or [""]
    label = {"label:"} if ":" in tokens[:3] else set()
    stems = (form for token in tokens for form in (token[:6], f"{token[:4]}*"))
    return {f"^{tokens[0]}", f"{tokens[-1]}$", *label, *stems}


@cache
def _model() -> dict[str, Floats]:
    return safetensors.numpy.load_file(WEIGHTS)
