"""Hidden folders to work in, which a killed process does not leave behind for ever.

Each has a lock file beside it, held from before the folder is made until after it has gone. The
system frees a dead process's locks, so a folder whose lock is free has been abandoned.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".lamush-scratch-"
_DIGITS = 16
# The lock is held, or is another user's, or the file system has no locks.
_NO_LOCK = (OSError, NotImplementedError)


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    """A new, private folder in `parent`, from which any abandoned ones are cleared first."""
    for other in list(parent.glob(_PREFIX + "[0-9a-f]" * _DIGITS)):
        with suppress(*_NO_LOCK):
            _remove(other, _lock(other))
    path, lock = parent / f"{_PREFIX}{secrets.token_hex(_DIGITS // 2)}", None
    # A backup matters more than tidiness. Where this can't lock, no other process can.
    with suppress(*_NO_LOCK):
        lock = _lock(path)
    try:
        path.mkdir(mode=0o700)
        yield path
    finally:
        _remove(path, lock)


def _lock_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.lock")


def _lock(path: Path) -> FileLock:
    lock = FileLock(_lock_file(path))
    lock.acquire(blocking=False)
    return lock


def _remove(path: Path, lock: FileLock | None) -> None:
    shutil.rmtree(path, ignore_errors=True)
    if lock:
        lock.release()
    with suppress(OSError):
        _lock_file(path).unlink()
