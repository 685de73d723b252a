"""What a run says to the questions that people ask of War. An answer is empty if it cannot tell."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from cards.engine.card import ACE
from cards.engine.describing import preset_of
from cards.engine.options import OPTION_NAMED
from cards.engine.rules import pickup_of
from cards.text import counted, listed

from ..results import Results
from ..sampling import sampled_count
from ..statistics import Estimate, is_clear, share, share_difference
from ..tally import PLAYER_1
from . import wording
from .wording import figure

_PICKUP = OPTION_NAMED["pickup"]

# Two hands' chances differ by this much before the deal is said to matter a lot, or to decide.
_A_LOT, _DECISIVE = 0.2, 0.8


def headline(results: Results) -> str:
    """The main finding, for a page, a chat and the terminal alike."""
    if not results.games:
        return "No game was played, so there are no figures."
    undecided = wording.without_a_winner(results)
    if finding := _special_finding(results):
        return f"{finding} But {undecided}." if undecided else finding
    length = wording.usual_length(results) or "So there are no lengths to report."
    return f"{undecided.capitalize()}. {length}" if undecided else length


def _special_finding(results: Results) -> str:
    """What an unusual run was made to find. Empty where that is just a game's length."""
    if not any(map(results.count, results.wins)):
        return ""
    if results.setup.hands:
        return _best_hand(results)
    return who_gains(results) or _against_two_players(results)


def _percent(estimate: Estimate) -> str:
    return figure(estimate, percent=True).value


def _best_hand(results: Results) -> str:
    wins = [results.count(result) for result in results.wins]
    seat = wins.index(max(wins))
    if results.games == 1:
        return f"Player {seat + 1} won with these hands."
    won = _percent(results.share(results.wins[seat]))
    hand = results.setup.deal()[seat]
    cards = counted(len(hand), "ace" if all(card.value == ACE for card in hand) else "card")
    return f"Player {seat + 1}, starting with {cards}, won {won} of the games."


def _against_two_players(results: Results) -> str:
    """Only a preset's length for two is known without playing it."""
    rules, battles = results.setup.rules, results.battles
    preset = preset_of(rules)
    if rules.players == 2 or not preset or rules.max_battles:
        return ""
    if not battles or battles.games < wording.FEW_GAMES or not battles.average.interval:
        return ""
    low, high = battles.average.interval
    percent = round(100 * (battles.mean / preset.average - 1))
    amount = f"{abs(percent)}% {'longer' if percent > 0 else 'shorter'} than"
    if low <= preset.average <= high or not percent:
        amount = "as long as"
    return (
        f"A game for {rules.players} is about {amount} one for two: "
        f"{battles.mean:,.1f} battles on average, against {preset.average}."
    )


def how_long(results: Results) -> str:
    if not (battles := results.battles):
        return ""
    sentences = [wording.usual_length(results)] if _special_finding(results) else []
    low, high = battles.percentile(25), battles.percentile(75)
    games = "games" if results.all_ended else "games that ended"
    if low < high:
        sentences.append(f"The middle half of the {games} took from {low:,} to {high:,} battles.")
    elif battles.games > 1:
        sentences.append(f"Most {games} took {counted(high, 'battle')}.")
    if results.flips and results.flips.games > 1:
        flips = figure(results.flips.average).value
        sentences.append(f"In flips, which count each war as one more, the average is {flips}.")
    return " ".join(sentences)


def how_games_loop(results: Results) -> str:
    if not results.loops:
        return ""
    commonest, longest = results.commonest_loops()[0], results.loops.most.value
    if commonest.count == results.loops.games:
        games = "The one" if commonest.count == 1 else "Each"
        return f"{games} endless game plays the same {counted(longest, 'battle')} again and again."
    return (
        f"An endless game plays the same battles again and again. In {commonest.count:,} of the "
        f"{results.loops.games:,} endless games, that loop is {counted(commonest.low, 'battle')} "
        f"long. The longest loop is {counted(longest, 'battle')}."
    )


class Hands(NamedTuple):
    """Some of the hands that player 1 was dealt."""

    described: str
    wins: Estimate


def does_the_deal_decide(results: Results) -> str:
    if results.deterministic:
        return "Yes, wholly: with these hands and a fixed pickup, nothing is left to chance."
    if results.setup.hands and results.games > 1:
        if max(results.tally.results.counts.values()) == results.games:
            return "It seems to. Every game began with the same hands, and came out the same way."
        return "Not wholly. Every game began with the same hands, yet they came out differently."
    extremes = _by_strength(results) or _by_aces(results)
    if not extremes:
        return ""
    weak, strong = extremes
    gap = share_difference(weak.wins, strong.wins)
    ended = results.battles.games / results.games if results.battles else 1
    if not is_clear(gap):
        verdict = "These games show no clear sign of it."
    elif abs(gap.value) > _DECISIVE:
        verdict = "Nearly always."
    elif abs(gap.value) > _A_LOT * ended:  # Only a game that ends can be won.
        verdict = "No, but it matters a lot."
    else:
        verdict = "No, but it matters a little."
    return (
        f"{verdict} Player 1 won {_percent(weak.wins)} of the games with {weak.described}, "
        f"and {_percent(strong.wins)} with {strong.described}."
    )


def _wins(games: Counter[int]) -> Estimate:
    return share(games[PLAYER_1], games.total())


def _by_strength(results: Results) -> tuple[Hands, Hands] | None:
    """About the weakest quarter of the hands, and the strongest."""
    strengths = results.strengths()
    if not strengths or (low := strengths.percentile(25)) >= (high := strengths.percentile(76)):
        return None
    weak = results.with_strength(0, low)
    strong = results.with_strength(high, strengths.most.value)
    return (
        Hands(f"a weak hand (cards adding up to {low} or less)", _wins(weak)),
        Hands(f"a strong one ({high} or more)", _wins(strong)),
    )


def _by_aces(results: Results) -> tuple[Hands, Hands] | None:
    hands = [Hands(counted(aces, "ace"), _wins(games)) for aces, games in results.by_aces().items()]
    return (hands[0], hands[-1]) if len(hands) > 1 else None


def who_gains(results: Results) -> str:
    """Empty unless the pickups are all that differs between the players."""
    rules, wins = results.setup.rules, [results.count(result) for result in results.wins]
    seats_using: dict[str, list[int]] = {}
    for seat in range(rules.players):
        seats_using.setdefault(pickup_of(rules, seat), []).append(seat)
    if len(seats_using) < 2 or results.setup.hands or results.games == 1 or not any(wins):
        return ""
    best = max(seats_using, key=lambda way: fmean(wins[seat] for seat in seats_using[way]))
    seats = seats_using[best]
    won, even = share(sum(wins[seat] for seat in seats), sum(wins)), len(seats) / rules.players
    numbers = listed(str(seat + 1) for seat in seats)
    who, gains = (
        (f"players {numbers}", "gain") if len(seats) > 1 else (f"player {numbers}", "gains")
    )
    figures = f"{_percent(won)} of the wins, where an even share is {even:.0%}"
    if not won.interval or won.interval[0] <= even:
        return f"No way of picking up clearly gains: {who} had {figures}."
    return f"{who.capitalize()} {gains} by picking up “{_PICKUP.choice(best).label}”: {figures}."


def how_sure(results: Results) -> str:
    if results.deterministic:
        return "Quite sure: this deal goes the same way every time."
    if not results.battles or results.battles.games == 1:
        return "Not at all: it takes several games that end to measure how much they differ."
    if not (sampled := sampled_count(results)):
        return "All these games were alike, so they give no measure of how others might differ."
    ended = sampled.counts.games
    average = "The true average" + (" of the games that end" if ended < results.games else "")
    span = f"from {figure(sampled.counts.average).interval} {sampled.noun}s a game"
    if ended < wording.FEW_GAMES:  # Lengths are skewed, so a small sample tends to fall short.
        return (
            f"{average} is probably {span}. With so few games, such a 95% interval "
            "can miss it in more than 1 run out of 20."
        )
    return f"{average} is very likely {span}: such a 95% interval holds it in 19 runs out of 20."
