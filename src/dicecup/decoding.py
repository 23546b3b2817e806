"""The text of a file, in whichever encoding it was saved."""

from collections.abc import Iterable

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(data: bytes, code_pages: Iterable[str]) -> str | None:
    """A form of Unicode, or the likeliest of these code pages. None if the bytes are no text."""
    import chardet  # It is slow to import, and a phone fetches it only with the spreadsheets' libraries.

    among = [*UNICODE, *code_pages]
    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False)["encoding"]
