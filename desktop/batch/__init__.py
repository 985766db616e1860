"""A batch on disk, and running, querying and exporting it. No Qt here."""
