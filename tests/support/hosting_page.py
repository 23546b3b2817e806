"""The snippets of docs/hosting.md, for tests to run."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")


def snippet(mark, replacing=None):
    """The one block of the page that holds the mark, with this machine's names in place of the page's."""
    (text,) = [block for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", PAGE) if mark in block]
    for old, new in (replacing or {}).items():
        assert old in text
        text = text.replace(old, str(new))
    return text
