"""The child process: it reads a request from each line of its input, and replies in JSON lines."""

import json
import os
import sys
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Thread
from typing import TextIO

from ml.support.errors import InputError


def _listen(requests: SimpleQueue[str]) -> None:
    """The input closes when the parent ends, however it ends."""
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)


def _answer(request: str, replies: TextIO) -> None:
    function, args = json.loads(request)
    error = None
    try:
        for item in resolve_name(function)(*args):
            print(json.dumps({"item": item}), file=replies, flush=True)
    except InputError as refusal:
        error = str(refusal)
    except MemoryError:
        error = "needs more memory to decode than this machine has free."
    except ImportError as missing:
        error = f"cannot be read, because a library did not load ({missing}). Install Factlight again."
    except Exception as fault:  # each decoder raises its own kinds
        error = f"could not be decoded ({type(fault).__name__}). The file may be damaged."
    print(json.dumps({"error": error}), file=replies, flush=True)


if __name__ == "__main__":
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no reply
    requests = SimpleQueue[str]()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        _answer(requests.get(), replies)
