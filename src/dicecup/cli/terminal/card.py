"""The rule card: how a game is played under the rules in force."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from dicecup.cli.terminal.story import Story
from dicecup.games.catalogue import KINDS, departures, rulebook
from dicecup.games.rules import HouseRule, Rules
from dicecup.words import DEFAULT_LANGUAGE, texts


def rule_card(rules: Rules, story: Story) -> Group:
    basics = Table.grid(padding=(0, 1))
    for keys in [*card_paragraphs(rules), ["card.stake"]]:
        basics.add_row(Text("-", "dim"), Text(" ".join(map(story.say, keys))))
    # A preset's blurb may be untrue once a rule departs from it, and the title names the departures.
    blurb = [] if departures(rules) else [Text(story.say(f"preset.{rules.game}.{rules.preset}.about"), "dim")]
    return Group(
        Text(story.title(rules), "bold"),
        *blurb,
        *_section(story.say("card.basics"), basics),
        *_section(story.say("card.in-force"), _house_rules(rules, story)),
        Text(),
        Text(story.say("terminal.presets", presets=list(rulebook(rules.game).presets)), "dim"),
    )


def guide_of(game: str) -> dict[str, Any]:
    """What a game says of itself, in the file that the page reads too."""
    return dict(json.loads(KINDS[game].guide.read_text("utf-8")))


def applies(part: Mapping[str, Any], rules: Rules) -> bool:
    """Whether a part of a guide is true under these rules, by its `when` and its `unless`."""

    def met(condition: Mapping[str, str | list[str]]) -> bool:
        return all(
            rules.value(rule) in (each if isinstance(each, list) else [each]) for rule, each in condition.items()
        )

    return met(part.get("when", {})) and not ("unless" in part and met(part["unless"]))


def card_paragraphs(rules: Rules) -> list[list[str]]:
    """The keys of the sentences that describe the game under these rules."""
    paragraphs = guide_of(rules.game)["card"]
    return [[f"card.{rules.game}.{line['text']}" for line in lines if applies(line, rules)] for lines in paragraphs]


def provisos(rules: Rules, rule: str) -> list[str]:
    """The keys of the sentences in which other house rules narrow this one."""
    keys = (f"rule.{rules.game}.{rule}.with.{other}.{value}" for other, value in rules.house)
    return [key for key in keys if key in texts(DEFAULT_LANGUAGE)]


def _section(heading: str, body: RenderableType) -> Iterator[RenderableType]:
    yield from (Text(), Text(heading, "bold"), Padding(body, (0, 0, 0, 2), expand=False))


def _house_rules(rules: Rules, story: Story) -> Table:
    changed = departures(rules)
    preset = story.say(f"preset.{rules.game}.{rules.preset}.name")
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for rule in rulebook(rules.game).house_rules:
        value = rules.value(rule.name)
        line, others = _explained(f"rule.{rules.game}.{rule.name}", rule, value, story)
        line = " ".join([line, *map(story.say, provisos(rules, rule.name))])
        notes = [story.say("card.changed", preset=preset), others] if rule.name in changed else [others]
        setting = Text(f"{rule.name} = {value}", "bold yellow" if rule.name in changed else "cyan")
        table.add_row(setting, Text.assemble(line, (f" ({'; '.join(notes)})", "dim")))
    return table


def _explained(key: str, rule: HouseRule, value: str, story: Story) -> tuple[str, str]:
    """A value's line, and what else the rule can be. A rule that is a count has one line for all its values."""
    if f"{key}.line" in texts(story.language):
        others = story.say("terminal.from-to", least=rule.values[0], most=rule.values[-1])
        return story.say(f"{key}.line", count=value), others
    others = story.say("terminal.or", values=[other for other in rule.values if other != value])
    return story.say(f"{key}.{value}.line"), others
