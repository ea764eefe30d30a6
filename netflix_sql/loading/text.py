"""Get a text file ready for DuckDB, which reads UTF-8 with one kind of line end."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from netflix_sql.loading.formats import KNOWN
from netflix_sql.loading.paths import refusal, scratch

MAX_DETECTED_BYTES = 256 * 10**6  # a larger file is UTF-8, unless --encoding says otherwise
MAX_LINE_BYTES = 1_000_000
HEAD_BYTES = 1 << 14
_OTHER_BYTES = bytes(byte for byte in range(256) if byte not in b'"\n')


class Text:
    """What one pass over a file tells, and DuckDB does not."""

    def __init__(self, path: Path, encoding: str = "") -> None:
        self.path = path
        self.encoding = encoding  # of the user's file, if not UTF-8
        self.lines = returns = 0  # DuckDB passes over empty lines without counting them
        self.has_quotes = False
        self.has_open_quotes = False  # on some line, so that a field may run on to the next
        self.escapes: list[bytes] = []  # some of the lines that have a backslash before a quote
        self.is_ascii, chunk = True, b"\n"
        for chunk in self.chunks():
            self.lines += chunk.count(b"\n")
            returns += chunk.count(b"\r") if b"\r" in chunk else 0
            self.is_ascii = self.is_ascii and chunk.isascii() and b"\0" not in chunk
            if len(chunk) > MAX_LINE_BYTES and not re.search(rb"[\r\n]", chunk[-MAX_LINE_BYTES:]):
                raise refusal(path, self.lines + 1, KNOWN["faults"]["Maximum line size"])
            if b'"' in chunk:
                unpaired = chunk.translate(None, _OTHER_BYTES).replace(b'""', b"")
                self.has_quotes = True
                self.has_open_quotes |= b'"' in unpaired
                if not self.escapes and b"\\" in chunk:
                    self.escapes = [line for line in chunk.splitlines() if b'\\"' in line][:20]
        self.has_one_line_end = returns in (0, self.lines)
        self.lines += not chunk.endswith(b"\n")

    def chunks(self) -> Iterator[bytes]:
        """Whole lines, in pieces that stay in the processor's cache."""
        with self.path.open("rb") as file:
            while chunk := file.read(250_000) + file.readline(MAX_LINE_BYTES):
                yield chunk

    def head(self) -> list[str]:
        """The first lines, enough to tell the layout."""
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            start = file.read(HEAD_BYTES) + file.readline(MAX_LINE_BYTES)
        for pattern, cause in KNOWN["impostors"].items():
            if re.match(pattern, start):
                raise refusal(self.path, 0, f"the file {cause}.")
        return start.removesuffix("\n").split("\n")


def open_text(path: Path, work_folder: Path, encoding: str | None) -> Text:
    """The file itself if it is plain ASCII, or else a UTF-8 copy, line for line the same."""
    text = Text(path)
    if text.is_ascii or (not encoding and path.stat().st_size > MAX_DETECTED_BYTES):
        if text.has_one_line_end:
            return text
        encoding = "utf-8"
    elif not encoding:
        from charset_normalizer import from_path

        found = from_path(path, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=1.0).best()
        encoding = found.encoding.replace("_", "-") if found else "utf-8"
    copy = scratch(work_folder, path.parent.name, path.name)
    try:
        with path.open(encoding=encoding) as file, copy.open("w", -1, "utf-8", newline="") as out:
            out.write(file.read(1).removeprefix("\ufeff"))
            shutil.copyfileobj(file, out)
    except UnicodeError as error:
        text.head()  # which knows a file that is no text at all
        cause = KNOWN["faults"]["Invalid unicode"].replace("not UTF-8", f"not in {encoding}")
        raise refusal(path, 0, cause) from error
    return Text(copy, "" if re.match("(?i)utf.?8", encoding) else encoding)
