"""Moved to server.database.cache."""

from server.database.cache import Cached as Kept
from server.database.cache import Value, content_of, publish, stamp_of

__all__ = ["Kept", "Value", "content_of", "publish", "stamp_of"]
