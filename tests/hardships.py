"""What a process of the real command can be put through before it starts."""

import ctypes
import os
import sys
from functools import partial

_NO_NEW_PRIVILEGES, _CAPABILITIES_VERSION = 38, 0x20080522


def limit(name, most):
    import resource

    return partial(resource.setrlimit, getattr(resource, name), (most, most))


def give_up_privileges():
    """Root may write to any file, so a process of root's gives that right up."""
    if sys.platform == "linux" and not os.geteuid():
        libc = ctypes.CDLL(None)
        this_process, no_capabilities = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
        libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        libc.capset(this_process, no_capabilities)
