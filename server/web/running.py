"""Finding the running server of this data folder, which may have been given any port."""

import os
from contextlib import suppress
from typing import Any

from ml.support.files import replacing
from server.settings import Settings
from server.web.listening import answers, own_host
from server.web.security.proof import owner_proof

_PORT_FILE = "server.port"


def note_port(settings: Settings) -> None:
    with suppress(OSError), replacing(settings.home / _PORT_FILE) as draft:
        draft.write_text(str(settings.port), encoding="ascii")


def running_port(settings: Settings) -> int | None:
    """Another program may hold a port that the server once had, so it must prove itself."""
    ports = [settings.port]
    with suppress(OSError, ValueError):
        ports.insert(0, int((settings.home / _PORT_FILE).read_bytes()))
    return next((port for port in dict.fromkeys(ports) if health_at(settings, port).get("is_ours")), None)


def health_at(settings: Settings, port: int) -> dict[str, Any]:
    """The health reply on that port, with `is_ours` added. Empty where there is none."""
    import requests

    if not (0 < port < 2**16 and answers(port, host := own_host(settings.host))):
        return {}
    challenge = os.urandom(16).hex()
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}/api/v1/health"
    try:
        with requests.Session() as session:
            session.trust_env = False
            health = dict(session.get(address, params={"challenge": challenge}, timeout=10).json())
    except (requests.RequestException, TypeError, ValueError):
        return {}
    proof = owner_proof(settings.owner_token_file, port, challenge)
    return health | {"is_ours": proof is not None and health.get("proof") == proof}
