"""Each claim of a verdict, held to the games that it speaks of."""

import re
from collections import Counter
from random import Random
from statistics import fmean

import pytest

from cards.engine import Rules, Setup, WarError
from cards.engine.options import OPTIONS
from cards.simulation.execution.chunk import Chunk
from cards.simulation.execution.engines import KERNEL
from cards.simulation.reporting import answers
from cards.simulation.reporting.comparison import outcomes_side_by_side, verdict
from cards.simulation.results import Results
from cards.simulation.tally import DRAW, ENDLESS, UNFINISHED, WINS, GameRow
from tests.simulation.samples import played

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("kernel")]

NUMBERS = {"goal": [None, 30, 40], "max_battles": [None, 25, 10_000]}


def of(games=10_000, hands=None, **rules):
    setup = Setup(rules=Rules(**rules), seed=1, hands=hands, shuffle_hands=bool(hands))
    return played(games, setup)


def test_a_preset_is_not_blamed_for_what_more_players_do():
    said = verdict(of(), of(pickup="won-pile", players=4))
    assert "Kitchen" not in said and "makes" not in said
    assert "differ in “Picking up” and “Players”" in said


def test_a_limit_that_ends_the_endless_games_makes_none_longer():
    said = verdict(of(pickup="player1-first"), of(pickup="player1-first", max_battles=10_000))
    assert re.match(
        r"In run A, about 4\d% of games never end. In run B, about \d+% of games are draws", said
    )
    one, two = re.search(r"within ([\d,]+) battles in A, and within ([\d,]+) in B", said).groups()
    assert one == two and "long" not in said


def test_a_game_for_four_is_set_against_the_true_length_for_two():
    four, two = of(200_000, goal=40, players=4), of(200_000, goal=40)
    percent = int(re.search(r"about (\d+)% longer", answers.headline(four))[1])
    assert percent == pytest.approx(100 * (four.battles.mean / two.battles.mean - 1), abs=1)


def test_typed_deals_are_compared_by_who_wins():
    four, three = (
        of(hands=(aces, "the rest"), face_down=1, short="lose") for aces in ("A A A A", "A A A")
    )
    assert re.match(r"Player 1’s wins fall from 8\d.?\d?% in A to [56]\d", verdict(four, three))


def test_a_player_who_is_not_there_has_no_share():
    rows = {row.label: row for row in outcomes_side_by_side(of(500), of(500, players=4))}
    assert (rows["Player 3 wins"].a, rows["Player 3 wins"].change) == ("–", "")


def test_a_rule_that_shortens_games_by_drawing_them_says_so():
    said = verdict(of(2000, players=4), of(2000, players=4, short="draw"))
    assert re.match(r"In run B, about 8\d% of games are draws. Changing “Running short”", said)


def test_a_deal_that_goes_only_one_way_is_known_exactly():
    def dealt(games, pickup, *hands):
        return played(games, Setup(rules=Rules(pickup=pickup), seed=1, hands=hands))

    fixed = dealt(1, "winner-first", "2 4", "5 3")
    assert "% longer" in verdict(fixed, dealt(2000, "shuffled", "2 4", "5 3"))
    strong, weak = dealt(1, "winner-first", "A K", "5 3"), dealt(1, "winner-first", "5 3", "A K")
    assert verdict(strong, weak).startswith("Player 1’s wins fall from 100% in A to 0% in B.")


def test_a_gain_does_not_hide_the_endless_games():
    assert answers.headline(of(500, pickup="loser-first,winner-first")).endswith("games never end.")


def changed(setup, dice, changes):
    while True:
        rules = setup.save()["rules"]
        for option in dice.sample(OPTIONS, changes):
            values = NUMBERS.get(option.field, [choice.value for choice in option.choices])
            rules[option.field] = dice.choice(values)
        is_typed = dice.choice([bool(setup.hands)] * 5 + [False, True])
        hands = ("A A 10 9", "the rest") if is_typed else None
        try:
            return Setup(
                rules=Rules(**rules), seed=dice.randrange(9), hands=hands, shuffle_hands=bool(hands)
            )
        except WarError:
            continue


def with_rows(setup):
    chunk = KERNEL.play(Chunk(setup, 1, 300, keep_rows=True))
    return Results(setup, chunk.tally), [GameRow(*row) for row in chunk.rows]


def lengths(rows):
    return [row.battles for row in rows if row.result not in (ENDLESS, UNFINISHED)]


def is_about(text, value):
    places = len(text.partition(".")[2])
    return abs(float(text.replace(",", "")) - value) <= 0.501 * 10**-places


def check_claims(a, b):
    """Returns the kinds of claim that it checked."""
    (one, rows_a), (two, rows_b) = with_rows(a), with_rows(b)
    said, rows, kinds = verdict(one, two), {"A": rows_a, "B": rows_b}, []
    differ = [o.label for o in OPTIONS if getattr(a.rules, o.field) != getattr(b.rules, o.field)]
    differ += ["Deal"] if bool(a.hands) != bool(b.hands) else []
    if " makes " in said:
        kinds.append("cause")
        assert len(differ) == 1, said
    if len(differ) > 1:
        kinds.append("causes")
        assert re.findall("“(.*?)”", said.partition("The runs differ in")[2]) == differ
    if found := re.search(r"([\d.,]+)(% longer|% shorter| times as long)", said):
        kinds.append("average")
        assert len(lengths(rows_a)) == len(lengths(rows_b)) == 300, said
        ratio = fmean(lengths(rows_b)) / fmean(lengths(rows_a))
        truth = {"% longer": 100 * (ratio - 1), "% shorter": 100 * (1 - ratio)}
        assert is_about(found[1], truth.get(found[2], ratio)), said
    for run, percent in re.findall(r"In run (.), about (\d+)% of games (?:never|did not)", said):
        kinds.append("endless")
        assert is_about(percent, 100 - len(lengths(rows[run])) / 3), said
    for run, each in rows.items():
        if (draws := sum(row.result == DRAW for row in each) / 3) > 5:
            kinds.append("draws")
            assert is_about(
                re.search(rf"In run {run}, [^.]*?(\d+)% of games are dr", said)[1], draws
            )
    if found := re.search(r"within ([\d,]+) battles? in A, and within ([\d,]+)", said):
        kinds.append("median")
        for text, each in zip(found.groups(), rows.values(), strict=True):
            assert is_about(text, sorted(lengths(each))[149]), said
    if found := re.search(r"Player (\d)’s wins (\w+) from ([\d.]+)% in A to ([\d.]+)%", said):
        kinds.append("wins")
        win = WINS[int(found[1]) - 1]
        before, after = (sum(row.result == win for row in each) / 3 for each in rows.values())
        assert is_about(found[3], before) and is_about(found[4], after), said
        assert found[2] == ("rise" if after > before else "fall")
    return kinds


def test_every_claim_about_random_pairs_of_rules_is_true_of_their_games():
    dice, checked = Random(24), Counter()
    for _ in range(150):
        a = changed(Setup(), dice, dice.randrange(4))
        checked.update(check_claims(a, changed(a, dice, dice.randrange(4))))
    assert set(checked) == {"cause", "causes", "average", "endless", "draws", "median", "wins"}
