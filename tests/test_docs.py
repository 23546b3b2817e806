"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import dicecup

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
LINK = r'(?:\]\(|src=")(?!https?:)([^)"\s]+)'


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_example_runs(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 5) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(LINK, re.sub(r"(?s)(`+).*?\1", "", page.read_text("utf-8"))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], link


def test_the_library_page_lists_every_public_name():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    assert [name for name in dicecup.__all__ if not re.search(rf"`{name}[`(]", page)] == []
