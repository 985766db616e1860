"""Model versions: saving one, making one active, and serving whichever is active now."""

from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from secrets import token_hex
from threading import Lock
from typing import Any

from sqlalchemy import delete, select, update

from ml.retrained import FORMAT
from ml.support.errors import InputError
from ml.text.batches import shipped_model
from ml.verdict.detector import Detector
from server.database.connection import chunks, db, insert_new, write_lock
from server.database.tables.accounts import Account
from server.database.tables.versions import LearnedValue, ModelFile, ModelVersion
from server.store.expected import require_state

SHIPPED = "shipped"  # the name of having no retrained version active
_loading = Lock()
_CHOSEN = select(ModelVersion).where(ModelVersion.active).execution_options(populate_existing=True)


def why_outdated(version: ModelVersion) -> str | None:
    """Why this Factlight cannot serve the version; None if it can."""
    if version.format != FORMAT:
        return "was made by another release of Factlight"
    return "was fitted on another text model" if version.text_model != shipped_model().name else None


def chosen_version() -> ModelVersion | None:
    """The one that was last made active, even if it is outdated."""
    return db.session.scalar(_CHOSEN)


def active_version() -> ModelVersion | None:
    """The one that is served."""
    chosen = chosen_version()
    return chosen if chosen and not why_outdated(chosen) else None


def active_name() -> str:
    return active.name if (active := active_version()) else SHIPPED


def all_versions() -> list[ModelVersion]:
    """Newest first."""
    query = select(ModelVersion).where(ModelVersion.complete).order_by(ModelVersion.created_at.desc())
    return list(db.session.scalars(query))


def active_detector() -> tuple[str | None, Detector]:
    """Asks the database each time, so an activation reaches every process at its next check."""
    name = active.name if (active := active_version()) else None
    with _loading:
        return name, _detector(name)


def warm_up() -> None:
    """Load the models before the first check needs them."""
    active_detector()


def model_name(version: str | None) -> str:
    return shipped_model().name + (f"+{version}" if version else "")


@lru_cache(maxsize=1)
def _detector(name: str | None) -> Detector:
    if name is None:
        return Detector(shipped_model())
    from ml.retrained.model import RetrainedModel

    return Detector(shipped_model(), RetrainedModel.from_files(files_of(name)))


def files_of(name: str) -> dict[str, bytes]:
    return dict(db.session.execute(select(ModelFile.name, ModelFile.content).filter_by(version=name)).all())


def learned_values(version: str | None, accounts: Collection[str]) -> dict[str, bytes]:
    query = select(LearnedValue.account, LearnedValue.value).filter_by(version=version)
    return {
        account: value
        for chunk in chunks(accounts if version else ())
        for account, value in db.session.connection().execute(query.where(LearnedValue.account.in_(chunk)))
    }


def save(
    files: Mapping[str, bytes],
    figures: dict[str, Any],
    learned: Mapping[str, bytes],
    step: Callable[[], None],
) -> str:
    """Store a model in short transactions. Nothing can activate it before the last one."""
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{token_hex(2)}"
    write_lock()
    db.session.execute(delete(ModelVersion).where(~ModelVersion.complete))  # left by a crash
    db.session.add(ModelVersion(name=name, figures=figures, format=FORMAT, text_model=shipped_model().name))
    db.session.flush()
    db.session.add_all(ModelFile(version=name, name=file, content=content) for file, content in files.items())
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


def _named(name: str) -> ModelVersion:
    if version := next((version for version in all_versions() if version.name == name), None):
        return version
    raise InputError("There is no model version of that name.")


def _make_active(name: str) -> None:
    db.session.execute(update(ModelVersion).values(active=ModelVersion.name == name))
    db.session.commit()


def activate(name: str, expected: str | None = None) -> None:
    """`expected` is the name that the caller takes to be active."""
    write_lock()
    before = active_name()
    require_state("The active model", before, expected)
    if name not in (SHIPPED, before):
        version = _named(name)
        if why := why_outdated(version):
            raise InputError(f"Version {name} {why}, so it cannot be served. Retrain instead.")
        version.replaced = None if before == SHIPPED else before
    _make_active(name)


def roll_back(expected: str | None = None) -> str:
    """Return to the version that the active one replaced, never to one that was itself rolled back."""
    write_lock()
    require_state("The active model", active_name(), expected)
    active = active_version()
    if active is None:
        raise InputError("The shipped model is already active; there is nothing earlier.")
    earlier, active.replaced = active.replaced or SHIPPED, None
    _make_active(earlier)
    return earlier


def remove(name: str) -> None:
    """Its files and what it learned of accounts go with it. Rolling back then skips it."""
    write_lock()
    if name in (SHIPPED, active_name()):
        raise InputError("Neither the active version nor the shipped model can be deleted.")
    replaced = _named(name).replaced
    db.session.execute(update(ModelVersion).filter_by(replaced=name).values(replaced=replaced))
    db.session.execute(delete(ModelVersion).filter_by(name=name))
    db.session.commit()
