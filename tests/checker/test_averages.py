import random
from decimal import Decimal

import pytest

from cards.checker.answers import explain
from cards.checker.averages import Averages, distances, the_table
from cards.checker.counting import Counts
from cards.checker.questions import CLASSIC, PARTS, Explanation
from cards.engine import Rules, Setup, WarError
from cards.simulation.execution.chunk import Chunk
from scripts.support.averages import by_student, is_kept
from scripts.support.student import Program
from tests.checker.asking import averages_of, averages_question, truth_about

PROGRAMS = [
    Program(),
    Program(short="lose", pickup="winner-first", battles="flips"),
    Program(1, "draw", "won-pile", wars="ties", double_wars="each-repeat"),
    Program(2, "last-card-stays", "loser-first", wars="tied-battles"),
    Program(5, "both-shorten", "high-first", "flips", "ties", "exactly-two"),
    Program(4, pickup="latest-first"),
    Program(0, pickup="low-first", double_wars="each-repeat"),
]


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS)
def test_an_independent_program_is_found_from_its_averages(program):
    fits = Averages(averages_question(500, *averages_of(program, 500))).fits
    assert truth_about(program) in fits
    assert len(fits) < len(the_table().explanations) / 10


def test_the_page_gives_the_closest_and_json_the_fewest_differences_first():
    answer = explain(averages_question(1000, "190.3", "12.88", "0.82"))
    closest, _ = answer.fits[0]
    assert closest == truth_about(PROGRAMS[1])
    listed = [each["rules"] | each["counting"] for each in answer.as_json()["fits"]]
    differences = [Explanation(*map(each.get, PARTS)).differences for each in listed]
    assert differences == sorted(differences) and differences[0] < closest.differences


@pytest.mark.slow
def test_the_truth_is_kept_99_times_in_100_even_from_a_few_games():
    luck = random.Random(2)
    runs = [(luck.choice(the_table().explanations), luck.choice([1, 2, 5])) for _ in range(600)]
    kept = sum(is_kept(truth, by_student(truth, n, luck), n, luck) for truth, n in runs)
    assert kept >= 594


@pytest.mark.slow
def test_every_row_of_the_table_agrees_with_the_simulator(kernel):
    table, games, strays = the_table(), 3000, []
    for row, each in enumerate(table.explanations):
        if each.counting != CLASSIC.counting:
            continue
        tally = kernel.play(Chunk(Setup(rules=each.rules(Rules()), seed=row), 1, games)).tally
        lengths, ended = tally.battles.counts, tally.battles.counts.total()
        totals = Counts(sum(n * c for n, c in lengths.items()), tally.war_depths)
        for column, total in enumerate(totals.counted(each.counting).values()):
            error = (table.covariances[row, column, column] / games) ** 0.5
            strays.append((total / ended - table.means[row, column]) / error)
    assert len(strays) == 6 * 5 * 7 * 3
    assert max(map(abs, strays)) < 4.5
    assert 0.75 < sum(stray**2 for stray in strays) / len(strays) < 1.3  # The spreads are right.


@pytest.mark.parametrize(
    "figures", [("270", "17", "1"), ("269", "16", "0"), ("269.0", "16.0", "0.0"), ("269.9", "16.9")]
)
def test_rounded_and_truncated_figures_fit_however_many_games(figures):
    assert Averages(averages_question(10**12, *figures)).fits[0] == CLASSIC


def test_the_digits_as_typed_say_how_exact_a_figure_is():
    assert CLASSIC in Averages(averages_question(10**6, "270.1", "17")).fits
    assert CLASSIC not in Averages(averages_question(10**6, "270.1", "17.00")).fits


@pytest.mark.parametrize("figures", [(1000, "270", "16.9", "0"), (10**6, "270.1", "16")])
def test_a_whole_figure_beside_a_fraction_was_not_cut(figures):
    assert CLASSIC not in Averages(averages_question(*figures)).fits


def test_figures_that_are_each_likely_may_not_go_together():
    def distance(**figures):
        exact = {name: Decimal(text) for name, text in figures.items()}
        return distances(the_table(), exact, 1000)[the_table().explanations.index(CLASSIC)]

    assert max(distance(battles="280.1"), distance(wars="16.31")) < 1
    assert distance(battles="280.1", wars="16.31") > 1


def said(games, *figures, **more):
    answer = explain(averages_question(games, *figures, **more))
    return answer, " ".join([answer.headline, *answer.remarks])


def test_averages_that_differ_list_the_rules_that_fit_and_name_no_cause():
    answer, text = said(1000, "190.3", "12.88", "0.82")
    assert text.startswith(
        "These averages do not agree with classic War. We expect about 271 battles"
    )
    assert "Averages cannot tell why" in text
    assert any("“The short player loses”" in each.words for each in answer.findings)
    assert list(answer.as_json()) == ["answer", "fits", "nearest"]


def test_a_sound_program_with_a_pickup_of_its_own_is_not_blamed():
    def faces_first(self, flips, seat, luck):
        cards = [card for flip in flips for laid in (flip[seat], flip[1 - seat]) for card in laid]
        return cards[-1:] + cards[:-1] if len(flips) > 1 else cards

    program = type("OwnPickup", (Program,), {"picked_up": faces_first})()
    for figures in (averages_of(program, 200), ("1000.0", "60.1"), ("26.0",)):
        answer, text = said(200, *figures)
        assert "bug" not in text and "No house rule" not in text
        assert answer.is_good or "in an order of its own" in text


class ShortDeck(Program):
    def new_deck(self):
        return list(range(2, 8)) * 8


class LosesFaceDownCards(Program):
    def picked_up(self, flips, seat, luck):
        return super().picked_up([[laid[-1:] for laid in flip] for flip in flips], seat, luck)


class LosesThePotInADoubleWar(Program):
    def picked_up(self, flips, seat, luck):
        return super().picked_up(flips[-1:] if len(flips) > 2 else flips, seat, luck)


class LosesTheTiedPair(Program):
    def picked_up(self, flips, seat, luck):
        return super().picked_up(flips[1:] or flips, seat, luck)


class DropsTheBeatenCard(Program):
    def picked_up(self, flips, seat, luck):
        return [card for flip in flips for card in flip[seat]]


class ThreeSuits(Program):
    def new_deck(self):
        return list(range(2, 15)) * 3


class CourtCardsAreTens(Program):
    def new_deck(self):
        return [10 if 10 < card < 14 else card for card in super().new_deck()]


@pytest.mark.parametrize("rules", [{}, {"short": "lose", "pickup": "won-pile"}], ids=str)
@pytest.mark.parametrize("buggy", Program.__subclasses__())
def test_no_buggy_programs_averages_are_put_down_to_house_rules_alone(buggy, rules):
    figures = averages_of(buggy(**rules), 200)
    for given in (1, 2, 3):
        answer, text = said(200, *figures[:given], **rules)
        assert ("not proof" if answer.is_good else "cannot tell why") in text


def test_figures_agree_with_the_rules_that_were_meant_and_that_is_no_proof():
    figures = averages_of(Program(1, "lose"), 300)
    assert said(300, *figures)[0].headline == "These averages do not agree with classic War."
    answer, text = said(300, *figures, preset="one-down")
    assert answer.headline == "These averages agree with your rules." and "not proof" in text


def test_ten_games_are_too_few_to_agree():
    answer, text = said(10, "270")
    assert "10 games are too few to tell" in text and not answer.is_good


@pytest.mark.parametrize(
    "figures", [("26.0", "1.53"), ("4000",), ("270.0", "16.92", "3.10"), ("280.1", "16.31")]
)
def test_any_figure_that_is_off_makes_them_disagree(figures):
    assert said(1000, *figures)[0].headline == "These averages do not agree with classic War."


@pytest.mark.parametrize(
    ("games", "extremes", "off"),
    [
        (1000, {"most_battles": 95, "fewest_battles": 0}, "more than your most, 95"),
        (1000, {"fewest_battles": 0}, "every game has at least 1 battle"),
        (1000, {"most_wars": 3, "fewest_wars": 9}, "most wars is less than your fewest"),
        (1000, {"fewest_wars": 30}, "less than your fewest, 30"),
        (2, {"most_battles": 900, "fewest_battles": 30}, "2 games cannot average 283"),
    ],
)
def test_the_most_and_the_fewest_are_checked(games, extremes, off):
    answer, text = said(games, "283", "17", **extremes)
    assert off in text and (CLASSIC, Rules()) not in answer.fits
    assert "No house rule" in text


@pytest.mark.slow
def test_a_sound_programs_most_and_fewest_are_not_doubted(kernel):
    for games in (1, 2, 3, 30, 2000):
        tally = kernel.play(Chunk(Setup(seed=games), 1, games)).tally
        figures, extremes = [], {}
        for noun in ("battles", "wars"):
            counts = getattr(tally, noun).counts
            figures.append(f"{sum(n * times for n, times in counts.items()) / games:.2f}")
            extremes |= {f"most_{noun}": max(counts), f"fewest_{noun}": min(counts)}
        assert Averages(averages_question(games, *figures, **extremes)).contradictions == []


def test_a_rule_that_was_meant_is_kept_to_and_doubted_if_nothing_then_fits():
    fits = Averages(averages_question(100, "440", preset="one-down")).fits
    assert {(each.face_down, each.short) for each in fits} == {(1, "lose")}
    answer, _ = said(10**5, "270.0", "16.92", face_down=5)
    assert not answer.fits and answer.findings


@pytest.mark.parametrize(
    "rule",
    [
        *({"deck": 36}, {"jokers": "on"}, {"players": 3}, {"goal": 40}, {"max_battles": 9}),
        *({"ranking": "numbers"}, {"giant_killer": "on"}, {"repeat_tie": "sudden-death"}),
        *({"pickup": "player1-first"}, {"pickup": "high-first,shuffled"}),
    ],
)
def test_a_rule_that_the_table_lacks_is_refused_by_name(rule):
    ((name, value),) = rule.items()
    with pytest.raises(WarError, match=f"{name.replace('_', '-')} {value}.*check a log"):
        Averages(averages_question(1000, "270", **rule))


def test_a_low_ace_changes_no_average():
    assert Averages(averages_question(1000, "270", ranking="ace-low")).fits[0] == CLASSIC
