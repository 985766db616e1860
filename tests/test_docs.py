"""Every command, option, setting and route is in the manual, and its links lead somewhere."""

import re
import shlex
from importlib import import_module
from pathlib import Path

import click
from pydantic_settings import BaseSettings

from server.cli import main
from server.settings import Settings
from server.web.app import create_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES if page.name != "CHANGELOG.md")


def commands(command, name):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from commands(command.get_command(context, child), f"{name} {child}")
    else:
        yield name, command


def test_every_command_and_option_is_documented():
    found = dict(commands(main, "factlight"))
    assert "factlight import corpus" in found
    for name, command in found.items():
        row = next((line for line in REFERENCE.splitlines() if re.match(rf"\| `{name}[ `]", line)), "")
        assert row, f"{name} is undocumented"
        options = [one.opts[0] for one in command.params if isinstance(one, click.Option) and not one.hidden]
        assert [option for option in options if option not in row] == [], name


def test_the_examples_use_commands_and_options_that_exist():
    found = dict(commands(main, "factlight"))
    blocks = re.findall(r"(?ms)^```\w*\n(.*?)^```", MANUAL.replace("\\\n", " "))
    examples = [line for block in blocks for line in re.findall(r"(?m)^(?:\$ )?(factlight .+)", block)]
    assert examples
    for example in examples:
        words = shlex.split(example, comments=True)
        command = found.get(" ".join(words[:3])) or found.get(" ".join(words[:2]))
        assert command, example
        options = {name for option in command.params for name in option.opts + option.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= options, example


def test_every_setting_is_documented():
    sources = {
        path: path.read_text(encoding="utf-8")
        for p in ("ml", "server", "desktop")
        for path in (ROOT / p).rglob("*.py")
    }
    names = {
        name for source in sources.values() for name in re.findall(r'"(FACTLIGHT_[A-Z][A-Z_0-9]+)"', source)
    }
    for path, source in sources.items():
        if "BaseSettings" in source:
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    names |= {
        f"FACTLIGHT_{field.upper()}"
        for group in BaseSettings.__subclasses__()
        for field in group.model_fields
        if group.__module__.startswith("server.")
    }
    assert "FACTLIGHT_DATABASE_URL" in names
    assert [name for name in sorted(names) if f"`{name}`" not in MANUAL] == []


def test_every_route_is_documented():
    paths = create_app(Settings.load()).test_client().get("/openapi.json").json["paths"]
    routes = [f"{method.upper()} {path.removeprefix('/api/v1/')}" for path in paths for method in paths[path]]
    assert "POST check/batch" in routes
    assert [route for route in routes if f"`{route}`" not in REFERENCE] == []


def test_links_between_pages_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [name for name in names if f"({name})" not in readme] == []


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8"))
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
