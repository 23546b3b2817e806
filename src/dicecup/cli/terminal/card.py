"""The rule card: how a game is played under the rules in force."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from dicecup.cli.terminal.story import Story
from dicecup.games.catalogue import departures, rulebook
from dicecup.games.rules import HouseRule, Rules
from dicecup.words import texts

_BASICS = ("goal", "hands", "order", "turn", "round")


def rule_card(rules: Rules, story: Story) -> Group:
    basics = Table.grid(padding=(0, 1))
    for key in [*(f"card.{rules.game}.{part}" for part in _BASICS), "card.stake"]:
        basics.add_row(Text("-", "dim"), Text(story.say(key)))
    return Group(
        Text(story.title(rules), "bold"),
        Text(story.say(f"preset.{rules.game}.{rules.preset}.about"), "dim"),
        *_section(story.say("card.basics"), basics),
        *_section(story.say("card.in-force"), _house_rules(rules, story)),
        Text(),
        Text(story.say("terminal.presets", presets=list(rulebook(rules.game).presets)), "dim"),
    )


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
