"""Unpack zip, tar and gzip files into a scratch folder, within limits."""

import errno
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path, PureWindowsPath
from typing import IO

from netflix_sql.errors import NetflixSqlError
from netflix_sql.loading.paths import scratch

# The whole Prize set is 17,770 files and 2 GB, and packs to a third of that.
MAX_FILES = 1_000_000
MAX_BYTES = 64 * 10**9
MAX_GROWTH = 200  # unpacked size over packed size...
GROWTH_ALLOWANCE = 100 * 10**6  # ...once more than this many bytes have come out
MAX_DEPTH = 3  # of archives inside archives

_TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
DAMAGE = (
    EOFError,
    OSError,
    RuntimeError,  # zipfile's word for a password or an unknown method
    ValueError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)

Stream = IO[bytes] | BufferedIOBase


def is_archive(path: Path) -> bool:
    """Whether the name is that of a packed folder."""
    return path.name.lower().endswith((".zip", *_TAR_SUFFIXES))


def is_gzipped(path: Path) -> bool:
    """Whether the name is that of one packed file."""
    return path.name.lower().endswith(".gz") and not is_archive(path)


class Unpacker:
    """Unpacks the archives of one load, and holds them together to the limits."""

    def __init__(self, work_folder: Path) -> None:
        self._work_folder = work_folder
        self._depths: dict[Path, int] = {}  # of each folder made so far
        self._packed_bytes = 0
        self._bytes = 0
        self._files = 0

    def folder(self, archive: Path) -> Path:
        """A new folder that holds the archive's files."""
        depth = 1 + max(self._depths.get(parent, 0) for parent in [archive, *archive.parents])
        if depth > MAX_DEPTH:
            raise _past_limit(archive, f"{MAX_DEPTH} archives inside one another")
        if depth == 1:
            self._packed_bytes += archive.stat().st_size
        folder = scratch(self._work_folder, archive.name)
        self._depths[folder] = depth
        try:
            for name, stream in _members(archive):
                self._write(archive, stream, folder / _inside(archive, name))
        except DAMAGE as error:
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES):
                raise
            cause = str(error).partition("\n")[0].rstrip(":")
            raise NetflixSqlError(
                f"Cannot unpack {archive.name}: {cause}. "
                "If it is cut short or is not an archive at all, download it again."
            ) from error
        return folder

    def file(self, path: Path) -> Path:
        """The file itself, or its unpacked copy if it is gzipped."""
        return self.folder(path) / path.stem if is_gzipped(path) else path

    def _write(self, archive: Path, stream: Stream, target: Path) -> None:
        self._files += 1
        if self._files > MAX_FILES:
            raise _past_limit(archive, f"{MAX_FILES:,} files")
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as copy:
            while chunk := stream.read(1 << 20):
                self._bytes += len(chunk)
                if self._bytes > MAX_BYTES:
                    raise _past_limit(archive, f"{MAX_BYTES // 10**9} GB")
                if self._bytes > max(GROWTH_ALLOWANCE, MAX_GROWTH * self._packed_bytes):
                    raise _past_limit(archive, f"{MAX_GROWTH} times its packed size")
                copy.write(chunk)


def _members(archive: Path) -> Iterator[tuple[str, Stream]]:
    """The name and content of each ordinary file. Links and devices are never made."""
    if is_gzipped(archive):
        with gzip.open(archive) as stream:
            yield archive.stem, stream
    elif archive.name.lower().endswith(".zip"):
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    with zipped.open(entry) as content:
                        yield entry.filename, content
    else:
        yield from _tar_members(archive)


def _tar_members(archive: Path) -> Iterator[tuple[str, Stream]]:
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile() and (content := tar.extractfile(member)):
                yield member.name, content
            elif not member.isdir():
                raise NetflixSqlError(
                    f"{archive.name} holds {member.name!r}, a link or device that could lead "
                    "out of its folder. If you trust it, unpack it yourself and load the folder."
                )
        # tarfile takes a cut between two files for the end. A whole tar ends in zeros.
        tar.fileobj.seek(tar.offset)
        if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("it has no end mark")
        tar.fileobj.read(1 << 20)  # reaching the end makes gzip compare its checksum


def _inside(archive: Path, name: str) -> Path:
    """A member's path, which must stay inside the folder on every operating system."""
    path = PureWindowsPath(name)  # knows both kinds of slash, and drives
    if path.anchor or ".." in path.parts:
        raise NetflixSqlError(
            f"{archive.name} holds {name!r}, which would escape the folder it unpacks into. "
            "Get the archive from its publisher."
        )
    return Path(*path.parts)


def _past_limit(archive: Path, limit: str) -> NetflixSqlError:
    return NetflixSqlError(
        f"{archive.name} unpacks past the limit of {limit}. "
        "If you trust it, unpack it yourself and load the folder."
    )
