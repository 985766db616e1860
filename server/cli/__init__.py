"""The command line. Each module here is a command, loaded only when it is called."""

from server.cli._group import ModuleGroup

main = ModuleGroup(
    "server.cli",
    name="factlight",
    help="Early warnings about false news, from an article's text and the first posts that share it.",
)
