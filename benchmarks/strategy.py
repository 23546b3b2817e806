"""The tables of docs/strategy.md: what each seat is worth, and what the opener does with a first throw."""

from collections.abc import Sequence

from benchmarks.tables import label, opening, print_table
from dicecup import BOTS, Game, odds
from dicecup.games.catalogue import resolve_rules
from dicecup.games.rules import Rules
from dicecup.solver.opening_card import TABLE_SIZES, best_openings

BAR_DICE, TAVERN = resolve_rules("bar-dice"), resolve_rules("bar-dice", "tavern")
SCHOCK, STAMMTISCH = resolve_rules("schock"), resolve_rules("schock", "stammtisch")
SHIP, THREES = resolve_rules("ship-captain-crew"), resolve_rules("threes")
BAR_DICE_THROWS = ("12345", "12346", "12256", "12334", "11234", "12455", "11236", "11233", "11123")
SCHOCK_THROWS = ("322", "532", "542", "643", "541", "651", "662", "321", "211", "411", "611", "111")


def seats(games: Sequence[Game]) -> None:
    rows = []
    for game in games:
        answer = odds(game)
        chances = ", ".join(f"{100 * chance:.1f}" for chance in answer.lose.values())
        rows.append([label(game.rules), len(game.players), chances, answer.method])
    print_table("Seats", ["table", "players", "chance of losing in %, from the opener", "method"], rows)


def first_throws(games: Sequence[Game], throws: Sequence[str]) -> None:
    rows = []
    for throw in throws:
        thrown = [game.play("roll", [int(face) for face in throw]) for game in games]
        rows.append(["-".join(throw), f"`{thrown[0].hand}`", *map(BOTS["best"], thrown)])
    tables = [f"`{game.rules.preset}`, {len(game.players)}" for game in games]
    print_table(f"The opener's first throw in {games[0].rules.game}", ["throw", "hand", *tables], rows)


def opening_card(rules: Rules) -> None:
    card = best_openings(rules)
    rows = ([", ".join("".join(map(str, dice)) for dice in each.throws), *each.moves] for each in card.openings)
    print_table(f"Best openings in {label(rules)}", ["first throw", *map(str, card.players)], rows)


def main() -> None:
    bar_dice = [opening(BAR_DICE, players) for players in (2, 3, 4, 8)]
    tavern = [opening(TAVERN, players) for players in (2, 3, 4, 8)]
    schock = [*(opening(SCHOCK, players) for players in (2, 3, 4)), opening(STAMMTISCH, 2), opening(STAMMTISCH, 3)]
    others = [opening(rules, players) for rules in (SHIP, THREES) for players in (2, 4)]
    seats([*bar_dice, *tavern, *schock, *others])
    first_throws([*bar_dice[:3], *(opening(BAR_DICE, players) for players in TABLE_SIZES)], BAR_DICE_THROWS)
    first_throws(schock, SCHOCK_THROWS)
    opening_card(STAMMTISCH)
    opening_card(SCHOCK)


if __name__ == "__main__":
    main()
