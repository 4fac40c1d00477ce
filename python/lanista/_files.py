"""Reading and writing whole files, with errors that name them."""

import codecs
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from lanista.errors import LanistaError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 64 * 2**20
MISFITS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration)
"""What comes of using a stored file that another program has given the wrong shape."""


def as_path(path: object, error: type[LanistaError] = LanistaError) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise error(f"{path!r} is not a path")
    return Path(path)


def read_bytes(path: Path, most: int, error: Callable[[str], LanistaError]) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as cause:
        raise error(str(cause.strerror)) from None
    if len(data) > most:
        raise error(f"a file may have at most {most // 2**20} MiB")
    return data


def read_text(path: Path, error: type[LanistaError]) -> str:
    """UTF-8, or UTF-16 with a byte order mark, with every line end made a newline."""
    data = read_bytes(path, MAX_BYTES, lambda why: error(f"{path}: {why}"))
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as cause:
        line = data.count(b"\n", 0, cause.start) + 1
        raise error(f"{path}:{line}: this is not UTF-8 text, or it is cut short") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, data: bytes) -> None:
    """Leaves the old file or the new one, and never a part of either."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{target.name}.{os.urandom(4).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise LanistaError(f"cannot write {path}: it is not an ordinary file")
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as cause:
        raise LanistaError(f"cannot write {path}: {cause.strerror}") from None


def write_page(path: Path, page: str, mark: str, what: str) -> None:
    """It replaces a file only if that is empty, or has `mark` as every such page does."""
    if path.is_file() and path.stat().st_size and mark not in read_text(path, LanistaError):
        raise LanistaError(f"{path} is there already, and is not {what}")
    write_whole(path, page.encode())


def made_folder(path: PathLike) -> Path:
    folder = as_path(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise LanistaError(f"cannot make the folder {folder}: {cause.strerror}") from None
    return folder


def fresh_folder(path: PathLike, pattern: str) -> Path:
    """Makes a folder for new files, unless it holds some that match `pattern` already."""
    folder = made_folder(path)
    if earlier := next(folder.glob(pattern), None):
        raise LanistaError(f"{folder} holds {earlier.name} from another run; give a new folder")
    return folder
