"""Giving memory back to Linux, whose C library keeps what was freed. Elsewhere these do nothing."""

import ctypes
import gc
import mmap
import sys
from contextlib import suppress
from pathlib import Path

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8
_ENCODER_LIBRARIES = ("/onnxruntime/", "/tokenizers/")


def use_one_heap() -> None:
    """Threads get heaps of their own otherwise, whose free ends cannot be given back."""
    if set_option := getattr(_LIBC, "mallopt", None):
        set_option(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    gc.collect()
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(0)
    with suppress(OSError):
        _let_go_of_encoder_code()


def _let_go_of_encoder_code() -> None:
    """Python cannot unload a library. Its code is never written to, so Linux reads it again when needed."""
    if sys.platform != "linux" or _LIBC is None:
        return
    for mapping in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        span, rights, *_ = mapping.split()
        if rights == "r-xp" and any(library in mapping for library in _ENCODER_LIBRARIES):
            start, end = (int(address, 16) for address in span.split("-"))
            _LIBC.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)
