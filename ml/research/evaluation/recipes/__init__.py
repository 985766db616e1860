"""Each module here lists its `RECIPES`, whose names start with the module's own."""

import pkgutil
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from importlib import import_module

from ml.research.evaluation.recipe import Recipe
from ml.support.errors import InputError


def families() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def _matching(pattern: str | Recipe) -> list[Recipe]:
    if isinstance(pattern, Recipe):
        return [replace(pattern, depends_on=())]  # a caller's code can change unseen, so it is never cached
    family = pattern.partition("-")[0]
    modules = [import_module(f"{__name__}.{name}") for name in families() if fnmatchcase(name, family)]
    candidates: list[Recipe] = [recipe for module in modules for recipe in module.RECIPES]
    found = [recipe for recipe in candidates if fnmatchcase(recipe.name, pattern)]
    if not found and pattern != family:
        candidates = []
    if not (found or candidates):
        raise InputError(f'No recipe is named "{pattern}". `factlight evaluate --list` shows them all.')
    return found or candidates


def find_recipes(patterns: Iterable[str | Recipe]) -> list[Recipe]:
    """Recipes by name, by wildcard ("paper2-*-forest") or by family ("floor")."""
    found: dict[str, Recipe] = {}
    for recipe in (recipe for pattern in patterns for recipe in _matching(pattern)):
        if found.setdefault(recipe.name, recipe) != recipe:
            raise InputError(f'Two different recipes are named "{recipe.name}".')
    if not found:
        raise InputError("Name at least one recipe.")
    return list(found.values())
