"""Model versions: saving one, making one active, and serving whichever is active now."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Any

from sqlalchemy import delete, select, update

from ml.detector import Detector
from ml.errors import InputError
from ml.text.model import TextModel
from server.database.connection import chunks, db, insert_new, write_lock
from server.database.tables.accounts import Account
from server.database.tables.versions import LearnedValue, ModelFile, ModelVersion
from server.settings import current_settings

SHIPPED = "shipped"  # the name of having no retrained version active
_loading = Lock()
_ACTIVE_NAME = select(ModelVersion.name).where(ModelVersion.active)


def active_version() -> ModelVersion | None:
    return db.session.scalar(select(ModelVersion).where(ModelVersion.active))


def all_versions() -> list[ModelVersion]:
    """Newest first."""
    query = select(ModelVersion).where(ModelVersion.complete).order_by(ModelVersion.created_at.desc())
    return list(db.session.scalars(query))


def active_detector() -> tuple[str | None, Detector]:
    """Asks the database each time, so an activation reaches every process at its next check."""
    name = db.session.scalar(_ACTIVE_NAME)
    with _loading:
        return name, _detector(name)


def warm_up() -> None:
    """Load the models before the first check needs them."""
    active_detector()
    Thread(target=_text_model().encoder, daemon=True).start()


def model_name(version: str | None) -> str:
    return _text_model().name + (f"+{version}" if version else "")


@cache
def _text_model() -> TextModel:
    return TextModel.load()


@lru_cache(maxsize=1)
def _detector(name: str | None) -> Detector:
    if name is None:
        return Detector(_text_model(), None)
    from ml.retrained.model import LocalModel

    return Detector(_text_model(), LocalModel.load(_folder(name)))


def _folder(name: str) -> Path:
    """This machine's copy of a version, compared with the database so that no damaged file is loaded."""
    folder = current_settings().home / "models" / name
    files = db.session.scalars(select(ModelFile).filter_by(version=name)).all()
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        path = folder / file.name
        with suppress(FileNotFoundError):
            if path.read_bytes() == file.content:
                continue
        with TemporaryDirectory(dir=folder.parent) as scratch:
            part = Path(scratch, file.name)
            part.write_bytes(file.content)
            part.replace(path)
    return folder


def learned_values(version: str | None, accounts: Collection[str]) -> dict[str, bytes]:
    query = select(LearnedValue.account, LearnedValue.value).filter_by(version=version)
    return {
        account: value
        for chunk in chunks(accounts if version else ())
        for account, value in db.session.connection().execute(query.where(LearnedValue.account.in_(chunk)))
    }


def save(
    folder: Path, figures: dict[str, Any], learned: Mapping[str, bytes], step: Callable[[], None]
) -> str:
    """Store a trained folder in short transactions. Nothing can activate it before the last one."""
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{token_hex(2)}"
    write_lock()
    db.session.execute(delete(ModelVersion).where(~ModelVersion.complete))  # left by a crash
    db.session.add(ModelVersion(name=name, figures=figures))
    db.session.flush()
    db.session.add_all(ModelFile(version=name, name=p.name, content=p.read_bytes()) for p in folder.iterdir())
    db.session.commit()
    for chunk in chunks(sorted(learned)):
        step()
        write_lock()
        present = db.session.scalars(select(Account.key).where(Account.key.in_(chunk)))  # none erased since
        insert_new(
            LearnedValue, [{"version": name, "account": key, "value": learned[key]} for key in present]
        )
        db.session.commit()
    step()
    db.session.execute(update(ModelVersion).filter_by(name=name).values(complete=True))
    return name


def _make_active(name: str) -> None:
    db.session.execute(update(ModelVersion).values(active=ModelVersion.name == name))
    db.session.commit()


def activate(name: str) -> None:
    write_lock()
    if name != SHIPPED and name not in [version.name for version in all_versions()]:
        raise InputError("There is no model version of that name.")
    before = db.session.scalar(_ACTIVE_NAME)
    db.session.execute(update(ModelVersion).filter_by(name=name, active=False).values(replaced=before))
    _make_active(name)


def roll_back() -> str:
    """Return to the version that the active one replaced, never to one that was itself rolled back."""
    write_lock()
    active = active_version()
    if active is None:
        raise InputError("The shipped model is already active; there is nothing earlier.")
    earlier, active.replaced = active.replaced or SHIPPED, None
    _make_active(earlier)
    return earlier
