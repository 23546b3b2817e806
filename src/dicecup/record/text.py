"""From the bytes of a file, however it was saved, to numbered lines."""

import re
from collections.abc import Iterator

from dicecup.decoding import encoding_of
from dicecup.errors import DicecupError
from dicecup.names import is_printable

# Not str.splitlines, which also breaks where an editor does not, and so would miscount.
_LINE_END = re.compile(r"\r\n|\r|\n")
# A record that was copied from a chat or a Markdown page comes between two of these.
_CODE_FENCE = re.compile(r"```\w*")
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


def decoded_lines(data: bytes) -> list[str]:
    """Every line of a file in a form of Unicode or in Windows-1252."""
    encoding = encoding_of(data, ["cp1252"])
    if encoding is None:
        raise DicecupError("record-not-text", line=1)
    try:
        return _LINE_END.split(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = len(_LINE_END.split(data[: error.start].decode(encoding, "replace")))
        raise DicecupError("record-not-text", line=line) from None
