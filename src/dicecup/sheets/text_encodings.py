"""The text of a file, in whichever encoding it was saved."""

import codecs
import io
import re

from dicecup.errors import DicecupError

_LINE = re.compile(rb"[^\r\n]+[\r\n]*|[\r\n]+")
_MARKED = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Where each old encoding's accented letters stand in names. The others have signs and rare letters there.
_LETTERS = {
    "cp1252": re.compile(rb"(?<=[A-Za-z])[\xdf-\xfd]|[\xc4\xd6\xdc](?=[a-z])"),
    "mac_roman": re.compile(
        rb"(?<=[A-Za-z])[\x87-\x89\x8b-\x8f\x9f\xa7]|(?<=[A-Za-z])(?<![aeiouAEIOU])[\x8a\x9a](?![aeio])"
        rb"|(?<![A-Za-z0-9])[\x80\x85\x86](?=[a-z])|(?<=[A-Z])\xd5(?=[A-Z][a-z])"
    ),
    "cp850": re.compile(rb"(?<=[A-Za-z])[\x81\x84\x94](?=[a-z])"),
}
_BYTES_TO_JUDGE_BY = 200_000


def decoded(data: bytes) -> str:
    encoding = _wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        if encoding:
            raise DicecupError("sheet-unreadable") from None
    # Line by line, as a sheet that was added to on another system holds both encodings.
    data = data.removeprefix(codecs.BOM_UTF8)
    encoding, text = _old_encoding(data), io.StringIO(newline="")
    for line in _LINE.finditer(data):
        try:
            text.write(line[0].decode())
        except UnicodeDecodeError:
            text.write(line[0].decode(encoding, errors="replace"))
    return text.getvalue()


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return None


def _old_encoding(data: bytes) -> str:
    sample = bytearray()
    for line in _LINE.finditer(data):
        if not line[0].isascii() and "\ufffd" in line[0].decode(errors="replace"):
            sample += line[0][:_BYTES_TO_JUDGE_BY]
        if len(sample) > _BYTES_TO_JUDGE_BY:
            break
    return max(_LETTERS, key=lambda encoding: len(_LETTERS[encoding].findall(sample)))
