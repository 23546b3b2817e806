"""From the bytes of a file, however it was saved, to numbered lines."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

from dicecup.errors import DicecupError
from dicecup.names import is_printable

# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Not str.splitlines, which also breaks where an editor does not, and so would miscount.
_LINE_END = re.compile(r"\r\n|\r|\n")
# A record that was copied from a chat or a Markdown page comes between two of these.
_CODE_FENCE = re.compile(r"```\w*")
_SAMPLE_SIZE = 400
_LONGEST_EXCERPT = 40


def numbered_lines(source: bytes | str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor a comment, without the space round them."""
    lines = _LINE_END.split(source) if isinstance(source, str) else decoded_lines(source)
    for number, line in enumerate(lines, 1):
        # Files that were joined have a byte-order mark at the start of each part.
        line = line.lstrip("\ufeff").strip()
        if line and not line.startswith("#") and not _CODE_FENCE.fullmatch(line):
            yield number, line


def excerpt(text: str) -> str:
    """Enough of the text to find it by, safe to show in a message."""
    return plain(text[:_LONGEST_EXCERPT]) + ("..." if len(text) > _LONGEST_EXCERPT else "")


def plain(text: str) -> str:
    """The text with its control codes spelled out. Players' names have none."""
    return "".join(char if is_printable(char) else ascii(char)[1:-1] for char in text)


def decoded_lines(data: bytes) -> Iterable[str]:
    """Every line of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = _wide_encoding(data)
    if encoding is None:
        # Line by line, because a file that was edited on two systems can hold both encodings.
        return (_decode_narrow(line) for chunk in io.BytesIO(data) for line in chunk.splitlines())
    try:
        return _LINE_END.split(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = len(_LINE_END.split(data[: error.start].decode(encoding)))
        raise DicecupError("record-not-text", line=line) from None


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, known by its mark or, without one, by the zero byte that goes with each Latin letter."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_SIZE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 8 <= len(sample):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_narrow(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
