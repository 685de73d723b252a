"""The `game` command."""

import argparse
import json
from dataclasses import asdict

from cards.engine import Game
from cards.engine.describing import idle_rules, rules_in_brief
from cards.narration import trace
from cards.narration.pickup_note import chance_note, depends_on_random_pickup
from cards.narration.sentences import Narrator

from .arguments import add_format_argument, add_setup_arguments, read_options

HELP = "Play one game with no human, and report the winner, the battles and the wars."
JSON_VERSION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--seed S] [--preset NAME] [options]"
    add_setup_arguments(parser)
    add_format_argument(parser, "text", "json")
    parser.add_argument("--names", nargs="+", metavar="NAME", help="One for each player.")
    parser.add_argument("--game", default="1", metavar="K", help="Which game of the seed.")
    parser.add_argument("--trace", action="store_true", help="Print each flip.")


def run(options: argparse.Namespace) -> None:
    typed = read_options(options, shows_names=not options.names)
    game = Game(typed.setup, names=typed.names(options.names or ()))
    if options.format == "json":
        _print_json(game, options.trace)
    else:
        _print_text(game, options.trace)
        if not options.names:
            for sentence in typed.notes.about_names:
                print(sentence)


def _print_json(game: Game, with_trace: bool) -> None:
    rows = [trace.row(flip) for flip in game] if with_trace else []
    game.play()
    setup = game.setup.save()
    result = {
        "version": JSON_VERSION,
        "outcome": game.outcome,
        "winner": game.winner.number if game.winner else None,
        "battles": game.battles,
        "wars": game.wars,
        "double_wars": game.double_wars,
        "flips": game.flips,
        "loop": asdict(game.loop) if game.loop else None,
        "names": [player.name for player in game.players],
        "deal": [[str(card) for card in hand] for hand in game.deal],
        **{name: setup[name] for name in ("seed", "game", "rules", "hands", "shuffle_hands")},
        "depends_on_random_pickup": depends_on_random_pickup(game.setup),
    }
    if with_trace:
        result["trace"] = [dict(zip(trace.header(game), row, strict=True)) for row in rows]
    print(json.dumps(result))


def _print_text(game: Game, with_trace: bool) -> None:
    narrator = Narrator(game)
    if with_trace:
        print(*trace.deal_lines(game), sep="\n")
    for flip in game:
        if with_trace:
            print(trace.flip_line(flip, narrator))
    if with_trace:
        print()
    print(narrator.result(), narrator.reason(flip), end="\n\n")
    print(f"Battles:      {game.battles:,}")
    print(f"Wars:         {game.wars:,}")
    print(f"Double wars:  {game.double_wars:,}\n")
    print(f"{rules_in_brief(game.setup.rules)}, seed {game.setup.seed}, game {game.setup.game}.")
    for note in filter(None, [*idle_rules(game.setup), chance_note(game.setup)]):
        print(note)
