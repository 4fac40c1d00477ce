"""The text of a file that a person has typed or saved."""

import re
from pathlib import Path

from lanista._files import read_bytes
from lanista.content import limits
from lanista.content.origin import Origin

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_FENCE = re.compile(r"\A```.*|(?<=\n)```(?=\s*\Z)")
"""What comes along with an example that is copied from Markdown."""


def read_whole(path: Path) -> bytes:
    origin = Origin(str(path))
    data = read_bytes(path, limits.FILE_BYTES, origin.error)
    if not data.strip():
        raise origin.error("this file is empty")
    return data


def read_typed(path: Path) -> str:
    """With every line end made a newline."""
    data = read_whole(path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    # Plain letters in UTF-16 with no byte order mark pass for UTF-8, half of it NUL.
    if text is None or text.count("\0") > len(text) / 4:
        from charset_normalizer import from_bytes

        # Left to choose among all encodings, it takes a short Western file for any of a dozen.
        found = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
        if found is None:
            raise Origin(str(path)).error(
                "this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
            )
        text = str(found)
    return _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
