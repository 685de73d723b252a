"""What a run says to the questions that people ask of War. An answer is empty if it cannot tell."""

from collections import Counter
from typing import NamedTuple

from cards.engine.card import ACE
from cards.engine.describing import preset_of
from cards.engine.options import OPTION_NAMED
from cards.engine.rules import pickup_of
from cards.text import counted, listed

from ..results import Results
from ..sampling import sampled_count
from ..statistics import Estimate, is_clear, share, share_difference
from ..tally import ENDLESS, PLAYER_1
from . import wording
from .figures import figure, percentage_points

_PICKUP = OPTION_NAMED["pickup"]

# Two hands' chances differ by this much before the deal is said to matter a lot, or to decide.
_A_LOT, _DECISIVE = 0.2, 0.8


def lead(results: Results) -> str:
    """The finding that an unusual run was made for. Empty where that is just a game's length."""
    if not results.battles:
        return ""
    if results.setup.hands:
        return _best_hand(results)
    return who_gains(results) or _against_two_players(results)


def gist(results: Results) -> str:
    if not (finding := lead(results)):
        return wording.headline(results)
    missing = wording.left_out(results)
    return f"{finding} But {missing}." if missing else finding


def _percent(estimate: Estimate) -> str:
    return figure(estimate, percent=True).value


def _best_hand(results: Results) -> str:
    wins = [results.count(result) for result in results.wins]
    if not any(wins):
        return "Nobody won with these hands."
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
    battles, flips = results.battles, results.flips
    if not battles:
        if results.count(ENDLESS) == results.games:
            return "For ever: the cards come back to an order that they had before."
        return ""
    sentences = [wording.headline(results)] if lead(results) or battles.games == 1 else []
    if battles.games > 1:
        low, high = battles.percentile(25), counted(battles.percentile(75), "battle")
        games = "games" if battles.games == results.games else "games that ended"
        middle = f"The middle half of the {games} took from {low:,} to {high}."
        sentences.append(middle if low < battles.percentile(75) else f"Most {games} took {high}.")
    if flips:
        took = f"the average is {figure(flips.average).value}"
        took = took if flips.games > 1 else f"it took {flips.most.value:,}"
        sentences.append(f"In flips, which count each war as one more, {took}.")
    return " ".join(sentences)


def how_games_loop(results: Results) -> str:
    if not results.loops:
        return ""
    commonest, longest = results.commonest_loops()[0], results.loops.most.value
    same = f"the same {counted(commonest.low, 'battle')} again and again"
    if results.loops.games == 1:
        return f"The one endless game plays {same}."
    if commonest.count == results.loops.games:
        return f"Each of the {results.loops.games:,} endless games plays {same}."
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
        return _same_hands(results)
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


def _same_hands(results: Results) -> str:
    same = "Every game began with the same hands"
    if max(results.tally.results.counts.values()) == results.games:
        return f"It seems to. {same}, and all came out the same way."
    labels = wording.result_labels(results)
    seen = [f"{labels[r].lower()} {_percent(results.share(r))}" for r in labels if results.count(r)]
    return f"Not wholly. {same}, yet they came out differently: {listed(seen)}."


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


class Way(NamedTuple):
    """One way of picking up, and how those who used it fared."""

    label: str
    seats: list[int]
    wins: Estimate  # For each of them, as a share of the games that somebody won.

    @property
    def players(self) -> str:
        numbers = listed(str(seat + 1) for seat in self.seats)
        return f"players {numbers}" if len(self.seats) > 1 else f"player {numbers}"

    @property
    def each(self) -> str:
        return " each" if len(self.seats) > 1 else ""


def _ways(results: Results) -> list[Way]:
    """The best first. Empty if nobody won."""
    rules = results.setup.rules
    seats: dict[str, list[int]] = {}
    for seat in range(rules.players):
        seats.setdefault(pickup_of(rules, seat), []).append(seat)
    won = sum(map(results.count, results.wins))
    if not won:
        return []
    ways = []
    for order, own in seats.items():
        together = share(sum(results.count(results.wins[seat]) for seat in own), won)
        low, high = together.interval or (0, 1)
        each = Estimate(together.value / len(own), (low / len(own), high / len(own)))
        ways.append(Way(f"“{_PICKUP.choice(order).label}”", own, each))
    return sorted(ways, key=lambda way: way.wins.value, reverse=True)


def _gain(results: Results, way: Way) -> Estimate:
    """Over an even share of the wins."""
    even = 1 / results.setup.rules.players
    low, high = way.wins.interval or (0, 1)
    return Estimate(way.wins.value - even, (low - even, high - even))


def who_gains(results: Results) -> str:
    """Empty unless the pickups are all that differs between the players."""
    ways = _ways(results)
    if len(ways) < 2 or results.setup.hands or results.games == 1:
        return ""
    best, *others = ways
    against = listed(f"{_percent(way.wins)}{way.each} for {way.players}" for way in others)
    figures = f"{_percent(best.wins)} of the wins{best.each}, against {against}"
    if not is_clear(_gain(results, best)):
        return f"No way of picking up clearly gains: {best.players} had {figures}."
    gains = "gain" if len(best.seats) > 1 else "gains"
    return f"{best.players.capitalize()} {gains} by picking up {best.label}: {figures}."


def is_there_a_strategy(results: Results) -> str:
    if not who_gains(results):
        return ""
    best = _ways(results)[0]
    gain = _gain(results, best)
    value, interval = percentage_points(gain, plus="")
    if not is_clear(gain):
        return f"None shows here. Any gain from {best.label} is within {interval} points."
    return (
        f"Yes. {best.label} is worth {value} points (95% interval {interval}) over an even "
        f"share of the wins, which is {1 / results.setup.rules.players:.0%}."
    )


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
