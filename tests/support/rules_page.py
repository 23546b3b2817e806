"""The house rules and presets as docs/rules.md lists them, read from the page itself."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
_SECTIONS = {
    name[1]: section
    for section in _PAGE.split("\n## ")
    if (name := re.search(r"Its name in records and commands is `([^`]+)`", section))
}


def _rows(section, heading):
    """The cells of the table whose first column has this heading."""
    table = re.search(rf"^\| {heading} \|.*\n\|[-|]+\n((?:\|.*\n)+)", section, re.MULTILINE)[1]
    return [[cell.strip(" ") for cell in row.strip("|").split("|")] for row in table.splitlines()]


def _other_values(cell):
    """They stand before a colon, at the start of a sentence: "`1`, `5`: …" or "1 to 30: …"."""
    if span := re.match(r"(\d+) to (\d+):", cell):
        return [str(value) for value in range(int(span[1]), int(span[2]) + 1)]
    lists = re.findall(r"(?:^|\. )((?:`[^`]+`(?:, )?)+):", cell)
    return re.findall(r"`([^`]+)`", " ".join(lists))


def _house_rules(section):
    """Each rule's values, the default first."""
    return {
        rule.strip("`"): list(dict.fromkeys([default.strip("`"), *_other_values(others)]))
        for rule, default, others, _ in _rows(section, "rule")
    }


def _presets(section):
    """Each preset's differences from the defaults. One may start from another."""
    presets = {}
    for name, rules in _rows(section, "preset"):
        base = re.match(r"`([\w-]+)` with", rules)
        own = dict(re.findall(r"`([\w-]+) = ([\w-]+)`", rules))
        presets[name.strip("`")] = (presets[base[1]] if base else {}) | own
    return presets


HOUSE_RULES = {game: _house_rules(section) for game, section in _SECTIONS.items()}
PRESETS = {game: _presets(section) for game, section in _SECTIONS.items()}
