"""How much memory this process holds. Where the system does not tell, that is 0."""

import ctypes
import gc
import sys
from pathlib import Path
from typing import NamedTuple

_FIELDS = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"


class _Mallinfo2(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_size_t) for name in _FIELDS.split())


class Memory(NamedTuple):
    resident_mb: int
    """This is no measure of a leak: glibc keeps what a large job has freed, in each thread."""
    allocated_mb: int
    """Qt, numpy and Python have taken so much from malloc, and have not freed it."""
    python_blocks: int
    """These are Python's small objects, which malloc does not see."""


def _resident_bytes():
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * 4096 if status.exists() else 0


def _allocated_bytes():
    mallinfo2 = sys.platform == "linux" and getattr(ctypes.CDLL(None), "mallinfo2", None)
    if not mallinfo2:
        return 0
    mallinfo2.restype = _Mallinfo2
    heap = mallinfo2()
    return heap.uordblks + heap.hblkhd


def memory_now():
    gc.collect()
    return Memory(_resident_bytes() // 2**20, _allocated_bytes() // 2**20, sys.getallocatedblocks())
