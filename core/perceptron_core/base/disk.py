"""File input within the size limit, and atomic file output."""

import errno
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import IO

from . import limits
from .errors import InputError
from .language import N_, _

FilePath = str | PathLike[str]
Stamp = tuple[int, int, int] | None
"""A value that changes whenever its file changes. None if there is no file."""

_CAUSES: dict[int | None, str] = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
}
_BYTES_WITH_THE_SIGN = 20_000
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)  # in seconds


def is_closed_pipe(error: OSError) -> bool:
    """Return whether a reader has closed its pipe. Windows reports that as an invalid argument."""
    is_windows_own = sys.platform == "win32" and error.errno == errno.EINVAL
    return is_windows_own or isinstance(error, BrokenPipeError)


def _cause(error: OSError, path: FilePath) -> str:
    """Describe an error. Windows reports a file that is open elsewhere only as "access denied"."""
    if sys.platform == "win32" and isinstance(error, PermissionError) and os.path.isfile(path):  # noqa: PTH113
        return _("another program, such as Excel, may have it open. Close it there, and try again")
    return cause_of(error)


def cause_of(error: OSError) -> str:
    """Describe an OS error. System messages are in English, so we translate the common ones."""
    return _(_CAUSES.get(error.errno, "")) or error.strerror or str(error)


def read_bytes(path: FilePath, limit: limits.Limit = limits.FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            limit.require(size)
            content = file.read(size or limits.FILE_BYTES + 1)  # a pipe does not report its size
    except OSError as error:
        sentence = _("Cannot read {path}: {cause}.")
        raise InputError(sentence.format(path=path, cause=_cause(error, path))) from None
    limit.require(len(content))
    return content


def stamp_of(path: FilePath) -> Stamp:
    with suppress(OSError):
        status = Path(path).stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


def real_path(path: FilePath) -> Path:
    """Follow all links. Path.resolve would raise on one that loops."""
    return Path(os.path.realpath(path))


def is_same_file(first: FilePath, second: FilePath) -> bool:
    """Return whether two paths name one file, also through a link or in another letter case."""
    try:
        return Path(first).samefile(second)
    except OSError:
        return real_path(first) == real_path(second)


def require_unused(output: FilePath, in_use: Iterable[FilePath]) -> None:
    if any(is_same_file(output, path) for path in in_use):
        sentence = _("Cannot write {output}: that file is in use here. Choose another name.")
        raise InputError(sentence.format(output=output))


def _inherited_descriptor(path: Path, status: os.stat_result) -> int | None:
    """Find a file that the shell opened for us, as with /dev/stdout and >> log.txt."""
    if path.name.isdecimal() and real_path(path.parent) == real_path("/dev/fd"):
        return int(path.name)
    for descriptor in (1, 2):
        with suppress(OSError):
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _stream(path: Path) -> IO[bytes] | None:
    """Open a pipe, device or inherited file for direct writing, as it cannot be replaced."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if (descriptor := _inherited_descriptor(path, status)) is not None:
        sys.stdout.flush()
        return os.fdopen(os.dup(descriptor), "wb")
    return None if stat.S_ISREG(status.st_mode) else path.open("wb")


def _replace_patiently(draft: Path, target: Path) -> None:
    """Replace a file, with retries. On Windows, a virus scanner or sync client may lock it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


@contextmanager
def whole_file(path: FilePath) -> Iterator[IO[bytes]]:
    """Write to a temporary file in the same folder, and replace the target only on success."""
    stream = None
    try:
        if stream := _stream(Path(path)):
            with stream:
                yield stream
            return
        target = real_path(path)
        if target.exists() and not os.access(target, os.W_OK):
            sentence = _("Cannot write {path}: the file is read-only.")
            raise InputError(sentence.format(path=path))
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace_patiently(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        if stream and is_closed_pipe(error):
            raise  # the reader closed the pipe early, which is not an input error
        sentence = _("Cannot write {path}: {cause}.")
        raise InputError(sentence.format(path=path, cause=_cause(error, path))) from None


def write_text(path: FilePath, text: str) -> None:
    with whole_file(path) as file:
        file.write(text.encode())


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sentence = _("Cannot make the folder {path}: {cause}.")
        raise InputError(sentence.format(path=folder, cause=cause_of(error))) from None


def require_own(output: FilePath, sign: bytes | None) -> None:
    """Refuse to replace a file, unless the marker `sign` near its start shows that we wrote it."""
    path = Path(output)
    if not path.is_file() or _inherited_descriptor(path, path.stat()) is not None:
        return
    start = read_bytes(path)[:_BYTES_WITH_THE_SIGN]
    if start and (sign is None or sign not in start):
        sentence = _(
            "{output} already exists, and was not written by this command. "
            "Move it, or choose another name."
        )
        raise InputError(sentence.format(output=output))
