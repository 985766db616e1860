"""Every signal. A new one is a file in this folder and a name in this list."""

from importlib import import_module

from ml.verdict.signals.base import SignalDefinition

_NAMES = [
    "label",
    "fact_check",
    "coverage",
    "content",
    "local_content",
    "source",
    "sharers",
    "social",
    "imitation",
    "citations",
    "age",
]

SIGNALS: list[SignalDefinition] = [import_module(f"ml.verdict.signals.{name}").SIGNAL for name in _NAMES]
