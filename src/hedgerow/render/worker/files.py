"""Writes a bundle's files into a folder, within limits, and never outside it."""

import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from shutil import rmtree
from typing import IO

from hedgerow.model.problem import invalid, too_large, unsupported

LARGEST_DOWNLOAD = 32 << 20
LARGEST_UNPACKED = 64 << 20
MOST_FILES = 10_000


class FileTree:
    def __init__(self, root: Path) -> None:
        root.mkdir(exist_ok=True)
        self.root = root.resolve()
        self._links: dict[Path, str] = {}
        self._bytes = self._entries = 0

    @contextmanager
    def below(self, folder: Path) -> Iterator[None]:
        """Meanwhile, names are relative to that folder."""
        whole, self.root = self.root, folder
        try:
            yield
        finally:
            self.root = whole

    def place(self, name: str) -> Path:
        """Counts an entry, and says where it goes."""
        self._entries += 1
        if self._entries > MOST_FILES:
            raise too_large(f"The source has more than {MOST_FILES:,} files.")
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts:
            raise invalid(f"The path {name[:200]!r} leads out of the source. Remove it.")
        return self.root / path

    def write(self, name: str, content: IO[bytes]) -> None:
        path = self.place(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            while chunk := content.read(1 << 20):
                self._count(len(chunk))
                file.write(chunk)

    def symlink(self, name: str, target: str) -> None:
        path = self.place(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        self._links[path] = target

    def finish(self) -> None:
        """Links are made last, so that nothing is written through one."""
        for path, target in self._links.items():
            path.symlink_to(target)
        require_links_inside(self.root)

    def unpack(self, archive: Path, name: str, layered: bool = False) -> None:
        """Anything that is not an archive becomes the one file `name`."""
        try:
            if tarfile.is_tarfile(archive):
                self._untar(archive, layered)
            elif zipfile.is_zipfile(archive):
                self._unzip(archive)
            else:
                with archive.open("rb") as file:
                    self.write(name, file)
        except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
            raise invalid(f"The archive is damaged: {error}.") from error

    def _count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > LARGEST_UNPACKED:
            raise too_large(f"The source unpacks to more than {LARGEST_UNPACKED >> 20} MiB.")

    def _untar(self, archive: Path, layered: bool) -> None:
        older = set(self.root.rglob("*")) if layered else set()
        with tarfile.open(archive) as tar:
            for member in tar:
                if layered and PurePosixPath(member.name).name.startswith(".wh."):
                    self._white_out(self.place(member.name), older)
                elif member.issym():
                    self.symlink(member.name, member.linkname)
                elif member.isdir():
                    self.place(member.name)
                elif member.isfile() and (content := tar.extractfile(member)):
                    self.write(member.name, content)
                    older.discard(self.root / member.name)
                else:
                    raise unsupported(f"{member.name[:200]!r} is a hard link or a device. Make it a plain file.")

    def _white_out(self, marker: Path, older: set[Path]) -> None:
        """An image layer deletes a file, or empties a folder, of the layers below."""
        if marker.name == ".wh..wh..opq":
            for path in older:
                if path.is_relative_to(marker.parent) and path.is_file():
                    path.unlink()
        elif (name := marker.name.removeprefix(".wh.")) not in ("", ".", ".."):
            path = marker.with_name(name)
            self._links.pop(path, None)
            rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)

    def _unzip(self, archive: Path) -> None:
        with zipfile.ZipFile(archive) as zipped:
            for member in zipped.infolist():
                with zipped.open(member) as content:
                    if stat.S_ISLNK(member.external_attr >> 16):
                        self.symlink(member.filename, content.read(4096).decode())
                    elif not member.is_dir():
                        self.write(member.filename, content)


def require_links_inside(root: Path) -> None:
    for path in root.rglob("*"):
        if path.is_symlink() and not path.resolve().is_relative_to(root):
            raise invalid(f"The link {path.relative_to(root)} leads out of the source. Remove it.")


def bundle_folder(root: Path, directory: str) -> Path:
    folder = (root / directory).resolve()
    if not (folder.is_relative_to(root) and folder.is_dir()):
        raise invalid(f"The source has no folder {directory}. Check directory.")
    while len(entries := list(folder.iterdir())) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
        folder = entries[0]  # the wrapper that archives and charts come in
    return folder
