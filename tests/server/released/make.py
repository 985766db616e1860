"""Writes factlight.db.gz: the database of a data folder, as release 0.1.0 (commit c2dddff) makes it.

Run it from a checkout of that commit: PYTHONPATH=. python PATH/TO/make.py
The model's file is cut to its first kilobyte, since later releases never read it.
"""

import gzip
import os
import sqlite3
from pathlib import Path
from tempfile import mkdtemp

from click.testing import CliRunner

from server.cli import main
from tests.examples import beat


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


if __name__ == "__main__":
    from server.security import tokens

    folder = Path(mkdtemp())
    os.environ["FACTLIGHT_HOME"] = str(folder / "home")
    for role in ("admin", "analyst", "reader"):
        tokens.token_urlsafe = lambda size, role=role: f"made-up-{role}"
        run("token", "create", "--role", role, "--name", f"the {role}")
    run("token", "revoke", 3)
    run("import", "corpus", beat(folder / "beat", stories=100))
    sheets = {
        "week.csv": "url,label,title\nhttps://news.test/hoax?utm_source=x,false,A hoax\n"
        "news.test/sound,true,",
        "undone.csv": "url,label\nhttps://news.test/mistake,false",
    }
    for name, content in sheets.items():
        (folder / name).write_text(content)
        run("import", "labels", folder / name)
    run("labels", "undo", 3)
    run("rate", "rumours.test", "low", "--note", "Our own finding")
    run("retrain")

    with sqlite3.connect(folder / "home" / "factlight.db", isolation_level=None) as database:
        database.execute("UPDATE model_files SET content = substr(content, 1, 1024)")
        database.execute("VACUUM INTO ?", [str(folder / "whole.db")])
    Path(__file__).with_name("factlight.db.gz").write_bytes(gzip.compress((folder / "whole.db").read_bytes()))
