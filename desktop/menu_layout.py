"""What the menus hold."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from desktop.commands import Commands
from desktop.menus import Choice, Command, MenuItem, Switch
from desktop.preferences import Preferences
from desktop.row_commands import RowCommands
from desktop.theme import Theme
from desktop.wording import LABEL_NAMES

TABS = ("Stories", "Accounts", "Watch", "Desk")
ROW_MENU = (
    *("open_link", "copy_links", "only_site", None),
    *("spreaders", "find_selected", "again_selected", None),
    *("shortlist", "note", "correct", "take_apart", "to_desk", None),
    *(f"label_{label}" for label in LABEL_NAMES),
    "unlabel",
)
_Key = QKeySequence.StandardKey


class WindowParts(NamedTuple):
    """What the menus need of the window."""

    preferences: Preferences
    theme: Theme
    recent: QMenu
    quit: Callable[[], object]
    show_tab: Callable[[int], object]
    show_tray: Callable[[bool], object]
    show_spreaders: Callable[[], object]
    choose_server: Callable[[], object]
    set_up: Callable[[], object]


def layout(window: WindowParts, do: Commands, rows: RowCommands) -> dict[str, list[MenuItem]]:
    session, page, preferences = rows.session, rows.page, window.preferences

    def remembered(
        name: str, text: str, default: bool, apply: Callable[[bool], object], needs: str = ""
    ) -> Switch:
        def turn(on: bool) -> None:
            preferences.setValue(name, on)
            apply(on)

        return Switch(name, text, preferences.flag(name, default), turn, needs)

    def look(choice: str) -> None:
        window.theme.choose(choice)
        preferences.setValue("appearance", choice)

    looks = [Command(name, name.capitalize(), partial(look, name)) for name in ("system", "light", "dark")]
    return {
        "&File": [
            Command("new", "&New from Links or Text…", do.new_batch, _Key.New),
            Command("open", "&Open…", do.choose_files, _Key.Open),
            Command("open_folder", "Open &Folder…", do.choose_folder, "Ctrl+Shift+O"),
            window.recent,
            None,
            Command("export", "&Export…", rows.export, "Ctrl+E", "batch"),
            Command("save_copy", "&Save a Copy of the Batch…", do.save_copy, _Key.Save, "batch"),
            Command("close", "&Close Batch", session.close, _Key.Close, "batch"),
            Command("delete", "&Delete Batch…", do.delete_batch, needs="batch"),
            None,
            Command("quit", "&Quit", window.quit, "Ctrl+Q"),
        ],
        "&Edit": [
            Command("undo", "&Undo Label", rows.history.undo, _Key.Undo, "undo"),
            Command("redo", "Re&do Label", rows.history.redo, _Key.Redo, "redo"),
            None,
            Command("copy_links", "&Copy Links", rows.copy_links, _Key.Copy, "rows"),
            Command("paste", "&Paste as New Batch…", do.paste, _Key.Paste),
            Command("find", "F&ind", page.filters.search.setFocus, _Key.Find, "batch"),
            None,
            Command("shortlist", "Put On or Take Off the S&hortlist", rows.shortlist, "L", "rows"),
            Command("note", "Write a &Note", page.detail.row_actions.note.setFocus, "N", "rows"),
            Command("correct", "Correct the &Words…", rows.correct_words, "E", "rows"),
            Command("to_desk", "S&end to the Desk", rows.send_to_desk, "D", "rows analyst"),
            Command("take_apart", "&Take Out of Its Story", rows.take_apart, needs="rows"),
            None,
            *(
                Command(
                    f"label_{value}", f"Label as &{name}", partial(rows.label, value), name[0], "rows analyst"
                )
                for value, name in LABEL_NAMES.items()
            ),
            Command("unlabel", "Remove &Label", partial(rows.label, None), "U", "rows analyst"),
        ],
        "&View": [
            *(
                Command(name.lower(), f"&{name}", partial(window.show_tab, place), f"Ctrl+{place + 1}")
                for place, name in enumerate(TABS)
            ),
            None,
            remembered("summary", "P&lots", True, page.show_pictures),
            remembered("fold", "&Fold Rows into Stories", True, lambda on: page.filters.change(folded=on)),
            Command("columns", "Your &Columns…", do.choose_columns, needs="batch columns"),
            None,
            Command("only_site", "Show &Only This Site", rows.only_this_site, needs="rows"),
            Command("show_all", "Show All &Rows", rows.show_all, "Esc", "batch"),
            Command("spreaders", "Show Its S&harers", window.show_spreaders, needs="rows"),
            Command("open_link", "Open in &Browser", rows.open_in_browser, "Ctrl+Return", "rows"),
            None,
            Choice("A&ppearance", looks, window.theme.choice),
        ],
        "&Batch": [
            Command("pause", "&Pause or Resume", session.toggle_pause, "Ctrl+Shift+P", "unfinished"),
            Command("cancel", "&Cancel", session.cancel, "Ctrl+.", "unfinished"),
            Command("retry", "&Retry Failed", session.retry_failed, "Ctrl+R", "failed"),
            None,
            Command("again", "Check &Again", partial(rows.check_again, False), "F5", "batch"),
            Command(
                "again_selected", "Check Selected Rows A&gain", partial(rows.check_again, True), needs="rows"
            ),
            Command("regroup", "Group Again from Scra&tch", session.group_afresh, needs="batch analyst"),
            None,
            Command(
                "find_shown", "Find Sharers of &Shown Rows…", partial(rows.find_sharers, False), needs="batch"
            ),
            Command(
                "find_selected",
                "Find Sharers of Se&lected Rows…",
                partial(rows.find_sharers, True),
                needs="rows",
            ),
        ],
        "&Server": [
            Command("connect", "&Connect…", window.choose_server),
            Command("setup", "&Set Up…", window.set_up, needs="admin"),
            Command("retrain", "&Retrain…", do.retrain, needs="admin"),
            None,
            remembered("tray", "&Keep Running in the Tray", False, window.show_tray, "tray"),
        ],
        "&Help": [Command("about", "&About Factlight", do.about)],
    }
