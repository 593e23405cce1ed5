"""Reading a file within the size limit, and writing one whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import IO

from .. import limits
from ..errors import InputError

FilePath = str | PathLike[str]


def read_bytes(path: FilePath, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            limits.require_at_most(size, limit, "bytes in the file")
            content = file.read(size or limits.FILE_BYTES + 1)  # a pipe does not tell its size
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    limits.require_at_most(len(content), limit, "bytes in the file")
    return content


@contextmanager
def whole_file(path: FilePath) -> Iterator[IO[bytes]]:
    """Write beside the file, and put the result in its place only when all went well."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as stream:  # a pipe or a device cannot be replaced
                yield stream
            return
        target = Path(path).resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {path}: the file is read-only.")
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None
