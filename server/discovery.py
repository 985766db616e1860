"""Routes, commands, tasks and tables are found by file, so adding one edits no list."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def module_names(package: str) -> list[str]:
    found = iter_modules(import_module(package).__path__)
    return sorted(module.name for module in found if not module.name.startswith("_"))


def modules(package: str) -> list[ModuleType]:
    return [import_module(f"{package}.{name}") for name in module_names(package)]
