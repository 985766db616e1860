"""X's pay-per-use prices as of August 2026, in thousandths of a dollar."""

POST = 5
USER = 10
RECENT_COUNT = 5
ARCHIVE_COUNT = 10
