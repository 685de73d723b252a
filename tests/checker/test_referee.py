import json
import random
from collections import deque
from dataclasses import replace

import pytest

from cards.checker.counting import OUR_COUNTING, Counting
from cards.checker.judging import judge
from cards.checker.log import Held
from cards.checker.referee import referee
from cards.engine import Game, Rules, Setup, WarError
from cards.engine.card import RANKS
from cards.engine.notation import read_cards
from cards.engine.options import PRESETS
from cards.engine.reader.grammar import Style
from scripts.support.server import manage
from tests.commands.running import output, refusal

CLASSIC = Rules()
SUITS = {"H": "hearts", "S": "spades", "C": "clubs", "D": "diamonds"}


def codes(cards):
    return [RANKS[value] + suit for value, suit in cards]


def plainly(cards):
    return " ".join(codes(cards))


def program(games=2, *, show=plainly, down=3, pickup="mixed", flips=False, limit=None, seed=1):
    """The log of a sound program that owes nothing to the engine."""
    luck, lines = random.Random(seed), []

    def log():
        piled = [f" + {show(pile)}" if "pile" in pickup else "" for pile in piles]
        lines.append(f"@war {show(stacks[0])}{piled[0]} | {show(stacks[1])}{piled[1]}")

    def lay(seat, count):
        for _ in range(count):
            if not stacks[seat]:
                if pickup == "shuffled pile":
                    luck.shuffle(piles[seat])
                stacks[seat], piles[seat] = piles[seat], []
            if stacks[seat]:
                laid[seat].append(stacks[seat].pop(0))

    def have_cards():
        return [bool(stack or pile) for stack, pile in zip(stacks, piles, strict=True)]

    for _ in range(games):
        deck = luck.sample([(value, suit) for value in range(2, 15) for suit in SUITS], 52)
        stacks, piles = [deck[:26], deck[26:]], [[], []]
        battles = wars = doubles = 0
        while all(have_cards()) and battles != limit:
            log()
            laid, depth = [[], []], 0
            lay(0, 1), lay(1, 1)
            while laid[0][-1][0] == laid[1][-1][0] and all(have_cards()):
                if flips:
                    log()
                lay(0, down + 1), lay(1, down + 1)
                depth += 1
            battles, wars, doubles = battles + 1, wars + depth, doubles + (depth > 1)
            if laid[0][-1][0] != laid[1][-1][0]:
                taker = int(laid[1][-1][0] > laid[0][-1][0])
                first = 0 if pickup == "player1-first" else taker
                won = laid[first] + laid[1 - first]
                if pickup == "mixed":
                    luck.shuffle(won)
                (piles if "pile" in pickup else stacks)[taker] += won
        winner = {(True, False): 1, (False, True): 2}.get(tuple(have_cards()), 0)
        lines.append(f"@war end {winner} {battles} {wars} {doubles}")
    return "\n".join(lines) + "\n"


LOG = program()


def ruling_on(log, rules=CLASSIC, counting=OUR_COUNTING, **options):
    return referee(log, rules, counting, Style(), **options)


def said(ruling):
    return " ".join(ruling.answer)


def changed(log, line, change):
    lines = log.splitlines()
    lines[line - 1 if line > 0 else line] = change(lines[line - 1 if line > 0 else line])
    return "\n".join(lines) + "\n"


def test_a_sound_log_is_right_and_says_what_it_never_met():
    ruling = ruling_on(LOG)
    assert (ruling.verdict, ruling.games, ruling.battles) == ("right", 2, LOG.count("|"))
    assert ruling.as_json()["first_position"] == LOG.splitlines()[0].removeprefix("@war ")
    assert "in a mixed order" in said(ruling)
    assert "or a draw. Play more games" in said(ruling)
    ends = [[*map(int, line.split()[3:])] for line in LOG.splitlines() if "end" in line]
    assert ends == [[*counts.counted(OUR_COUNTING).values()] for counts in ruling.results]


WORDS = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE".split()  # noqa: SIM905
PRINTED = {
    "python": lambda cards: str(codes(cards)),
    "numbers": lambda cards: str([value for value, _ in cards]),
    "tuples": str,
    "suit first": lambda cards: str([(SUITS[suit], value) for value, suit in cards]),
    "dicts": lambda cards: str([{"rank": value, "suit": suit} for value, suit in cards]),
    "enums": lambda cards: ", ".join(
        f"Card(rank=<Rank.{WORDS[v - 2]}: {v}>, suit=<Suit.{SUITS[s].upper()}: '{s}'>)"
        for v, s in cards
    ),
    "deque": lambda cards: str(deque(codes(cards))),
    "java": lambda cards: f"[{', '.join(f'{RANKS[v]} of {SUITS[s].title()}' for v, s in cards)}]",
    "c++": lambda cards: "".join(f"{RANKS[v]} of {SUITS[s]} " for v, s in cards),
    "symbols": lambda cards: plainly(cards).translate(str.maketrans("HSCD", "♥♠♣♦")),
    "top last": lambda cards: plainly(cards[::-1]),
    "0 to 12": lambda cards: str([value - 2 for value, _ in cards]),
    "1 to 13": lambda cards: str([value - 1 for value, _ in cards]),
    "ace as 1": lambda cards: str([1 if value == 14 else value for value, _ in cards]),
}


@pytest.mark.parametrize("form", PRINTED)
def test_hands_are_read_as_programs_print_them(form):
    ruling = ruling_on(program(1, show=PRINTED[form]))
    assert ruling.verdict == "right"
    ranks = [[card.value for card in held.cards] for held in ruling.first_position]
    assert ranks == [[c.value for c in read_cards(h)] for h in LOG.split("\n")[0][4:].split("|")]
    is_guessed = form in ("top last", "0 to 12", "1 to 13", "ace as 1")
    assert is_guessed == ("read as" in said(ruling))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_is_read_as_windows_saves_it(encoding):
    log = "How many games? " + program(1, show=PRINTED["symbols"]) + "The @war lines are done.\n"
    assert ruling_on(log.replace("\n", "\r\n").encode(encoding)).verdict == "right"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"pickup": "shuffled pile"}, "side pile, which is shuffled"),
        ({"pickup": "pile", "games": 1, "seed": 2, "limit": 3000}, "never seen to be shuffled"),
        ({"pickup": "winner-first", "limit": 3000}, "in a fixed order"),
        ({"flips": True}, "mixed order"),
    ],
)
def test_other_sound_programs_are_right(options, words):
    ruling = ruling_on(program(**options))
    assert ruling.verdict == "right"
    assert words in said(ruling)


@pytest.mark.slow
def test_wars_that_run_into_side_piles_raise_no_alarm():
    assert ruling_on(program(40, pickup="shuffled pile")).verdict == "right"


def engine_log(rules, games, seed=1):
    lines = []
    for number in range(1, games + 1):
        game = Game(Setup(rules=rules, seed=seed, game=number))
        while not game.is_over:
            if not game.table:
                one, two = (Held(tuple(each.stack), tuple(each.pile)) for each in game.players)
                lines.append(f"@war {one} | {two}")
            game.flip()
        winner = game.winner.number if game.winner else 0
        lines.append(f"@war end {winner} {game.battles} {game.wars} {game.double_wars}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_recognised_from_its_log(preset):
    rules = Rules.preset(preset)
    log = engine_log(rules, 4)
    assert ruling_on(log, rules, pickup_is_named=True).verdict == "right"
    ruling = ruling_on(log, pickup_is_named=True)
    assert ruling.verdict == ("right" if preset == "classic" else "other-rules")
    assert ruling_on(log, ruling.rules, ruling.counting, pickup_is_named=True).verdict == "right"


@pytest.mark.parametrize(
    ("followed", "fact"),
    [
        ("2C 3C KH | 4D 6D", "5S vanished."),
        ("2C 3C KH 5S KH | 4D 6D", "KH got doubled."),
        ("2C 3C KH 5S | 4D 6D 9D", "9D appeared."),
        ("2C 3C | 4D 6D KH 5S", "KH and 5S ended up with player 2, not 1."),
        ("KH 5S 2C 3C | 4D 6D", "KH and 5S went on top of player 1's stack."),
        ("2C 3C KH 5S | 6D 4D", "player 2's stack that were not played are no longer on top"),
        ("KH 2C 3C | 5S 4D 6D", "No card moved"),
        ("end 1 1 0 0", "The game stopped although both players had cards."),
    ],
)
def test_a_fault_is_told_in_facts(followed, fact):
    ruling = ruling_on(f"Dealing\n@war KH 2C 3C | 5S 4D 6D\n@war {followed}\n")
    assert ruling.verdict == "wrong"
    assert ruling.as_json()["fault"] == {"game": 1, "battle": 1, "line": 3}
    assert "KH meets 5S" in said(ruling)
    assert fact in said(ruling)
    assert judge(ruling.fault.step, CLASSIC, OUR_COUNTING) == ruling.fault


@pytest.mark.parametrize(
    ("log", "fact"),
    [
        ("KH | 5S\n@war end 2", "gives the winner as 2, but player 1 wins"),
        ("KH | 5S\n@war end 1 17 0 0", "The count of battles is 17, and should be 1."),
        ("KH | 5S\n@war KH 5S | \n@war KH 5S | \n@war end", "went on after its end"),
        ("5H + 2C 3C 4C KC | 5S 2D 3D 4D 9D\n@war end 0 1 1 0", "gives the winner as 0"),
    ],
)
def test_an_ending_is_checked(log, fact):
    ruling = ruling_on(f"@war {log}\n")
    assert ruling.verdict == "wrong"
    assert fact in said(ruling)


def test_a_side_pile_that_a_war_needs_must_become_the_stack():
    before = "@war 5H KH + 2C 3C 4C AC 7C | 5S 2D 3D 4D 9D 6D\n"
    turned = ruling_on(before + "@war 7C 2C + 5H KH 3C 4C AC 5S 2D 3D 4D 9D | 6D\n")
    forgotten = ruling_on(before + "@war + 2C 3C 4C AC 7C 5H KH 5S 2D 3D 4D 9D | 6D\n")
    assert (turned.verdict, forgotten.verdict) == ("unfinished", "wrong")
    assert "Player 1 needed cards from the side pile" in said(forgotten)


def test_the_deck_and_the_deal_are_checked():
    assert "Missing from the deal: AS." in said(ruling_on(LOG.replace("AS", "KS")))
    short = changed(LOG, 1, lambda line: line.rsplit(maxsplit=4)[0])
    assert "The deal has 48 cards, and should have 52." in said(ruling_on(short))
    assert "The deal is the same as in game 1." in said(ruling_on(program(1) * 2))
    dealt = (read_cards("5S"), read_cards("KH"))
    assert "was dealt 5S" in said(ruling_on("@war KH | 5S\n@war end 1\n", dealt=dealt))


def test_test_deals_need_no_deck_but_a_small_deck_is_no_test_deal():
    draw, win = "@war 5 | 5\n@war end 0 1 0 0\n", "@war 9 2 | 5\n@war end 1 1 0 0\n"
    ruling = ruling_on(draw + win)
    assert ruling.verdict == "right"
    assert "the deck is not checked" in said(ruling)
    assert "a draw" not in said(ruling)
    assert ruling_on(draw + draw).verdict == "wrong"


def test_other_rules_and_ways_of_counting_are_named_with_a_warning():
    ruling = ruling_on(program(down=1), counting=Counting("flips"))
    assert (ruling.verdict, ruling.fault) == ("other-rules", None)
    assert (ruling.rules, ruling.counting) == (Rules(face_down=1), OUR_COUNTING)
    assert "1 card face down" in said(ruling)
    assert "other rules can hide a mistake" in said(ruling)


def test_rules_that_nearly_fit_do_not_hide_those_that_do():
    rules = Rules(short="lose")
    assert ruling_on(engine_log(rules, 4, seed=2)).rules == rules


def test_no_goal_or_limit_is_made_up_for_a_game_that_stops_early():
    lines = LOG.splitlines()
    assert ruling_on("\n".join([*lines[:13], "@war end 1\n"])).verdict == "wrong"


def test_a_named_pickup_is_checked():
    fixed = replace(CLASSIC, pickup="winner-first")
    log = program(pickup="winner-first", limit=3000)
    assert ruling_on(log, fixed, pickup_is_named=True).verdict == "right"
    assert ruling_on(log, CLASSIC, pickup_is_named=True).rules == fixed
    ruling = ruling_on(LOG, fixed, pickup_is_named=True)
    assert (ruling.verdict, ruling.rules) == ("other-rules", CLASSIC)


def test_a_program_may_stop_a_game_that_never_ends():
    ruling = ruling_on(program(3, pickup="player1-first", limit=2000))
    assert ruling.verdict == "right"
    assert "go round in a loop" in said(ruling)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["python", "symbols", "tuples"])
def test_a_log_that_is_cut_anywhere_is_unfinished(form):
    log = program(1, show=PRINTED[form], seed=3).encode()
    second_line = log.index(b"\n") + 1
    for size in [*range(second_line, 3 * second_line, 17), *range(len(log) - 20, len(log))]:
        assert ruling_on(log[:size]).verdict in ("unfinished", "right"), log[:size][-60:]
    assert ruling_on(log[: len(log) // 2]).verdict == "unfinished"


def test_a_log_that_lacks_its_start_or_its_end_lines_is_told_so():
    assert "must start before the first battle" in said(ruling_on(program(1).split("\n", 1)[1]))
    endless = ruling_on("".join(line for line in LOG.splitlines(True) if "end" not in line))
    assert (endless.verdict, endless.games) == ("unfinished", 1)
    assert 'Game 1 has no whole "@war end" line' in said(endless)


def test_a_game_that_a_terminal_has_cut_the_start_off_is_left_out():
    late = ruling_on(LOG.split("\n", 3)[3])
    assert (late.verdict, late.games) == ("right", 1)
    assert "begins in the middle of a game" in said(late)


def test_a_programs_own_limit_on_battles_is_no_fault():
    log = program(3, limit=500, seed=0)
    assert "@war end 0 500" in log
    assert ruling_on(log).verdict == "unfinished"


def test_a_fault_goes_before_a_later_line_that_cannot_be_read():
    ruling = ruling_on("@war KH 2C | 5S 4D\n@war 2C KH | 4D\n@war None | 4D\n")
    assert "5S vanished." in said(ruling)
    with pytest.raises(WarError, match="line 3"):
        ruling_on("@war KH 2C | 5S 4D\n@war 2C KH 5S | 4D\n@war None | 4D\n")


def test_a_line_that_cannot_be_read_does_not_change_what_the_numbers_mean():
    assert "5 vanished." in said(ruling_on("@war 14 2 | 5 4\n@war 2 14 | 4\n@war None | 4\n"))


def test_a_wrong_count_is_found_at_the_end():
    assert "at the end of game 1 (line 2)" in said(ruling_on("@war KH | 5S\n@war end 1 17\n"))


def test_a_long_log_is_checked_in_part_and_says_so():
    ruling = ruling_on(LOG, most_lines=50)
    assert (ruling.verdict, ruling.battles) == ("unfinished", 49)
    assert "checked up to line 50" in said(ruling)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("Player 1 wins", 'no line like "@war'),
        ('  print("@war", a, "|", b)\nNameError', 'no line like "@war'),
        ("@war 2 3 4 5", 'Line 1 must have two hands, with one "|"'),
        ("@war 2 3 | 4 X", "(line 1, hand 2, card 2) is not a card"),
        ("@war [<Card object at 0x7f3a2c>] | []", "__repr__"),
        ("@war [Card@1b6d3586] | [Card@4554617c]", "toString"),
        ("@war 2 | 3\n@war end Ann", "Line 2 has"),
        ("@war " + "2 " * 3000 + "| 3", "too long"),
    ],
)
def test_a_log_that_cannot_be_read_names_the_cause(log, cause):
    with pytest.raises(WarError) as raised:
        ruling_on(log + "\n")
    assert cause in str(raised.value)


@pytest.mark.slow
def test_the_command_shows_the_faulty_battle_with_no_database(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text("@war KH 2C | 5S 4D\n@war 2C KH | 4D\n", encoding="utf-16")
    text = output("referee", path, DATABASE_URL="nonsense")
    assert "5S vanished." in text
    assert "What followed:\n  Player 1: 2C KH\n  Player 2: 4D" in text
    assert json.loads(output("referee", path, "--format", "json"))["verdict"] == "wrong"
    assert "two players" in refusal(manage("referee", path, "--players", 3))
    path.write_bytes(bytes(64 * 2**20 + 1))
    assert "over 64 MB" in refusal(manage("referee", path))
    assert "Cannot read" in refusal(manage("referee", tmp_path / "missing.txt"))
