"""How a server shows that it is the owner's, without either side sending the token."""

import hmac
from pathlib import Path


def owner_proof(token_file: Path, port: int | str, challenge: str) -> str | None:
    if not token_file.exists():
        return None
    return hmac.new(token_file.read_bytes().strip(), f"{port}:{challenge}".encode(), "sha256").hexdigest()
