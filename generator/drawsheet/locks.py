"""Taking a lock on a file, for the results and for the output folder alike."""

import errno
import warnings

from filelock import BaseFileLock

# Each system has its own error for a drive without locks. Windows' "Incorrect function" arrives as EINVAL.
_NO_LOCKS = {errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL}

# On some such drives filelock manages with a marker file, and its notice of that would be printed across the desk.
warnings.filterwarnings("ignore", "flock not supported")


class CannotLock(Exception):
    """The folder's drive has no locks, so trying again there will not help."""


def acquire(lock: BaseFileLock, seconds: float) -> None:
    """Raises filelock's Timeout if the lock is still held by another program after that long."""
    try:
        lock.acquire(timeout=seconds, poll_interval=0.005)
    except NotImplementedError:
        # Older versions of filelock raise this in place of ENOSYS.
        raise CannotLock from None
    except OSError as error:
        if error.errno in _NO_LOCKS:
            raise CannotLock from None
        raise
