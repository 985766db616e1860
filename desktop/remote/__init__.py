"""Finding, starting and calling a server. No Qt here."""
