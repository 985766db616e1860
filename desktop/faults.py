"""What the user is told when work fails."""

import logging
import sqlite3
import traceback

from pydantic import ValidationError

from desktop.remote.client import ServerError
from ml.schema.validation import describe


def explain(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return f"The data is not in the expected form: {describe(error)}"
    if isinstance(error, ServerError | ValueError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror or str(error)
    if isinstance(error, sqlite3.Error):
        return f"The batch could not be read or saved: {error}."
    # Only the place is logged, since the message may quote an article.
    logging.getLogger(__name__).error(
        "%s at\n%s", type(error), "".join(traceback.format_tb(error.__traceback__))
    )
    return f"Something went wrong ({type(error).__name__}). Finished rows are saved."
