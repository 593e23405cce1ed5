"""Unpacking of compressed files. The size limit applies to the unpacked data."""

import gzip
import io
import struct
import zipfile
import zlib

from ...base import limits
from ...base.errors import InputError
from ...base.language import _

_MAT_HEADER = 128  # bytes
_MAT_COMPRESSED = 15  # the type of a variable
_PIECE = 1 << 14


def unpacked(content: bytes) -> bytes:
    """Return what a .gz file holds. Any other file is returned as it is."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        sentence = _("The .gz file is damaged: {error}.")
        raise InputError(sentence.format(error=error)) from None
    if len(content) > limits.FILE_BYTES:
        sentence = _("The .gz file unpacks to over the limit of {file_bytes:,} bytes.")
        raise InputError(sentence.format(file_bytes=limits.FILE_BYTES))
    return content


def require_small_archive(content: bytes) -> None:
    if zipfile.is_zipfile(io.BytesIO(content)):
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
        limits.ARCHIVE_BYTES.require(size)


def require_small_mat(content: bytes) -> None:
    """Refuse a .mat file that is too large when unpacked.

    The file does not state its unpacked size, so its variables are unpacked and measured.
    """
    tag = struct.Struct("<II" if content[_MAT_HEADER - 2 : _MAT_HEADER] == b"IM" else ">II")
    start = _MAT_HEADER
    size = 0
    while start + tag.size <= len(content):
        kind, length = tag.unpack_from(content, start)
        start += tag.size
        stream = zlib.decompressobj()
        stop = min(start + length, len(content))
        for piece in range(start, stop if kind == _MAT_COMPRESSED else start, _PIECE):
            size += len(stream.decompress(content[piece : min(piece + _PIECE, stop)]))
            limits.ARCHIVE_BYTES.require(size)
        start = stop
